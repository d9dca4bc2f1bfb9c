import Foundation
import RestGenHTTPServer
import RestGenMock
import RestGenTestSupport
import Testing

private let post: String = "POST / HTTP/1.1\r\nHost: h\r\n"
private let chunked: String = post + "Transfer-Encoding: chunked\r\n\r\n"

@Suite struct ParserTests {
    static let cases: [(String, [String])] = [
        ("GET /a?b=1 HTTP/1.1\r\nHost: h\r\n\r\n", ["GET h /a?b=1 "]),
        ("\r\nGET /a HTTP/1.0\n\n", ["GET - /a "]),
        ("GET /?q=é HTTP/1.0\r\n\r\n", ["GET - /?q=%C3%A9 "]),
        ("GET HTTP://x:1?a HTTP/1.1\r\nHost: h\r\n\r\n", ["GET x:1 /?a "]),
        ("OPTIONS * HTTP/1.1\r\nhOST:\t[::1]:2 \r\n\r\n", ["OPTIONS [::1]:2 * "]),
        (post + "Content-Length: 2\r\nContent-Length: 2\r\n\r\nab" + post + "\r\n", ["POST h / ab", "POST h / "]),
        (post + "Expect: 100-Continue\r\nContent-Length: 1\r\n\r\na", ["continue", "POST h / a"]),
        (chunked + "2;x=y\r\nab\r\nA\r\n0123456789\r\n0\r\nT: 1\r\n\r\n", ["POST h / ab0123456789"]),
        ("hello\r\n", ["400"]), ("\u{16}\u{3}", ["400"]), ("GET /a b HTTP/1.0\r\n", ["400"]),
        ("GET  HTTP/1.0\r\n", ["400"]), ("GET a HTTP/1.0\r\n", ["400"]), ("GET / HTTP/\r\n", ["400"]),
        ("PRI * HTTP/2.0\r\n", ["505"]), ("GET / HTTP/1.1\r\n\r\n", ["400"]), (post + "Host: h\r\n\r\n", ["400"]),
        ("GET / HTTP/1.1\r\nHost: a/b\r\n\r\n", ["400"]), (post + "A : 1\r\n", ["400"]),
        (post + " folded\r\n", ["400"]), (post + "A: 1\r2\r\n", ["400"]), (post + "Expect: x\r\n\r\n", ["417"]),
        (post + "Content-Length: +1\r\n\r\n", ["400"]), (post + "Content-Length:\r\n\r\n", ["400"]),
        (post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\n", ["400"]),
        (post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", ["400"]),
        (post + "Transfer-Encoding: gzip, chunked\r\n\r\n", ["400"]),
        ("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n", ["400"]),
        (chunked + "-1\r\n", ["400"]), (chunked + "1\r\nabc\r\n", ["400"]), (chunked + "0\r\nx\r\n", ["400"]),
        (post + "Content-Length: 33554432\r\n\r\n", []), (post + "Content-Length: 33554433\r\n\r\n", ["413"]),
        (post + "Expect: 100-continue\r\nContent-Length: 99999999999999999999\r\n\r\n", ["413"]),
        (chunked + "1\r\na\r\n2000000\r\n", ["413"]), (chunked + "fffffffffffffffff\r\n", ["413"]),
    ]

    @Test(arguments: cases) func readsTheSameHoweverTheBytesAreSplit(text: String, expected: [String]) {
        for size in [1, 2, 7, 1000] { #expect(Self.events(Array(text.utf8), size: size) == expected) }
    }

    @Test func allowsExactly64KiBOfHeaders() {
        let head = { (size: Int) in Array((post + "A: " + String(repeating: "a", count: size - 33) + "\r\n\r\n").utf8) }
        #expect(head(65536).count == 65536)
        #expect(Self.events(head(65536) + head(65536), size: 999) == ["POST h / ", "POST h / "])
        #expect(Self.events(head(65537), size: 999) == ["431"])
    }

    @Test func readsDamagedRequestsTheSameHoweverTheyAreSplit() {
        var random = SeededGenerator(seed: 3)
        for (text, _) in Self.cases {
            for _ in 0..<40 {
                var bytes = Array(text.utf8)
                bytes[Int.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random)
                #expect(Self.events(bytes, size: 1) == Self.events(bytes, size: 1000))
            }
        }
    }

    private static func events(_ bytes: [UInt8], size: Int) -> [String] {
        var (parser, events) = (HTTPRequestParser(), [String]())
        do {
            for start in stride(from: 0, to: bytes.count, by: size) {
                parser.append(bytes[start...].prefix(size))
                while let event = try parser.next() {
                    guard case .request(let head, let body) = event else {
                        events.append("continue")
                        continue
                    }
                    events.append(
                        "\(head.method) \(head.host ?? "-") \(head.target) \(String(decoding: body, as: UTF8.self))")
                }
            }
        } catch {
            events.append("\(error.status)")
        }
        return events
    }
}
