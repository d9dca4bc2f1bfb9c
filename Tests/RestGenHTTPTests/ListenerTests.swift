import Foundation
import RestGenHTTPServer
import RestGenMock
import Testing

func head(_ target: String, method: String = "GET", _ headers: String...) -> String {
    (["\(method) \(target) HTTP/1.1", "Host: here:1"] + headers + ["", ""]).joined(separator: "\r\n")
}

/// What goes over the wire.
@Suite struct ListenerTests {
    private let listener: HTTPListener

    init() throws { listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: EchoResponder()) }

    @Test func answersPipelinedRequestsInOrder() async throws {
        let targets = (0..<2000).map { $0 % 100 == 1 ? "/later?\($0)" : "/now?\($0)" }
        let replies = try await exchange(targets.map { head($0) }.joined())
        #expect(replies.components(separatedBy: "GET ").dropFirst().map { String($0.prefix { $0 != " " }) } == targets)
    }

    @Test func sendsNoBodyForHEADOr204Or304() async throws {
        #expect(
            try await exchange(head("/status?200", method: "HEAD") + head("/status?204") + head("/status?304"))
                == "HTTP/1.1 200 OK\nContent-Length: 4\n\nHTTP/1.1 204 No Content\n\nHTTP/1.1 304 Not Modified\n\n")
    }

    @Test func aReplyCannotAddALineOrChangeItsFraming() async throws {
        #expect(try await exchange(head("/odd")) == "HTTP/1.1 200 OK\nA: 1  B: 2\nDate: now\nContent-Length: 2\n\nok")
        #expect(try await exchange(head("/status?100")).hasPrefix("HTTP/1.1 500"))
    }

    @Test func closesWhenThePeerAsks() async throws {
        let kept = "GET /a HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n"
        let replies = try await exchange(kept + "GET /b HTTP/1.0\r\n\r\n" + kept, finishes: false)
        #expect(replies.contains("Connection: keep-alive\n\nGET /a ") && replies.hasSuffix("close\n\nGET /b "))
        #expect(try await exchange(head("/c", "Connection: close"), finishes: false).hasSuffix("close\n\nGET /c "))
    }

    @Test func takesTheOriginFromTheHost() async throws {
        #expect(try await exchange(head("/origin")).hasSuffix("\nhttp://here:1"))
        #expect(try await exchange("GET /origin HTTP/1.0\r\n\r\n").hasSuffix("\nhttp://127.0.0.1:\(listener.port)"))
    }

    @Test func invitesAnExpectedBody() async throws {
        let peer = try RawPeer(port: listener.port)
        peer.write(head("/a", method: "PUT", "Expect: 100-continue", "Content-Length: 2"))
        #expect(try await blocking { try peer.read(through: "\r\n\r\n") } == "HTTP/1.1 100 Continue\r\n\r\n")
        peer.write("hi")
        #expect(try await blocking { try peer.read(through: "PUT /a hi") }.hasPrefix("HTTP/1.1 200"))
    }

    @Test func explainsARefusalEvenWhileThePeerKeepsSending() async throws {
        let filler = String(repeating: "a", count: 4 << 20)
        for (request, status, message) in [
            (head("/", "A: " + filler), 431, "the headers are larger than 65536 bytes"),
            (head("/", "Content-Length: 40000000") + filler, 413, "the body is larger than 33554432 bytes"),
            (head("/", "Content-Length: 4") + "a", 400, "the request ends too early"),
            ("\u{16}\u{3}\u{1}", 400, "this server speaks http, not https"),
        ] {
            let reply = try await exchange(request)
            #expect(reply.hasPrefix("HTTP/1.1 \(status) ") && reply.hasSuffix("\n\n{\"error\":\"\(message)\"}"))
        }
    }

    @Test func movesLargeBodiesBothWays() async throws {
        let body = String(repeating: "a", count: 32 << 20)
        #expect(try await exchange(head("/size", "Content-Length: \(32 << 20)") + body).hasSuffix("\n33554432"))
        let peer = try RawPeer(port: listener.port)
        peer.write(head("/large") + head("/large") + head("/end"))
        let size = try await blocking { try peer.read(through: "GET /end ").utf8.count }
        #expect((16 << 20..<16 << 20 + 400).contains(size))
    }

    @Test func dropsOrStaysSilentOnRequest() async throws {
        #expect(try await exchange(head("/a") + head("/drop") + head("/b"), finishes: false).hasSuffix("GET /a "))
        let peer = try RawPeer(port: listener.port)
        peer.write(head("/timeout") + head("/a"))
        #expect(try await exchange(head("/b")).hasSuffix("GET /b "))
        #expect(!peer.hasNews(within: 20))
        peer.finishWriting()
        #expect(try await blocking { try peer.read() } == "")
    }

    @Test func outlivesPeersThatHangUp() async throws {
        for request in [head("/large"), head("/later"), head("/timeout"), "GET /", ""] {
            for _ in 0..<5 { try RawPeer(port: listener.port).write(request) }
        }
        #expect(try await exchange(head("/a")).hasSuffix("GET /a "))
    }

    @Test func servesCurlOverOneConnection() async throws {
        let url = listener.url.absoluteString
        let output = try await blocking {
            let (curl, pipe) = (Process(), Pipe())
            curl.executableURL = URL(fileURLWithPath: "/usr/bin/env")
            curl.arguments =
                ["curl", "-q", "-sS", "--noproxy", "*", "-m", "300", "-w", " %{num_connects};", "-d", "x=1"]
                + ["-H", "Transfer-Encoding: chunked", "-H", "Expect: 100-continue", url + "/a", url + "/later"]
            curl.standardOutput = pipe
            try curl.run()
            defer { curl.waitUntilExit() }
            return String(decoding: pipe.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        }
        #expect(output == "POST /a x=1 1;POST /later x=1 0;")
    }

    /// All that comes back, with plain line ends and without well-formed dates.
    private func exchange(_ request: String, finishes: Bool = true) async throws -> String {
        try await blocking { [listener] in
            let peer = try RawPeer(port: listener.port)
            Thread {
                peer.write(request)
                if finishes { peer.finishWriting() }
            }.start()
            return try peer.read().components(separatedBy: "\r\n")
                .filter { !($0.hasPrefix("Date: ") && $0.hasSuffix(" GMT") && $0.count == 35) }.joined(separator: "\n")
        }
    }
}
