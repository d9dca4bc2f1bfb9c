import Foundation

@testable import RestGenBackend
@testable import RestGenHTTPServer
@testable import RestGenRuntime

extension FuzzTarget {
    /// The bytes of a connection give the same requests however they are split.
    static let http: FuzzTarget = FuzzTarget(
        name: "http", maxLength: 400,
        words: [
            "\r\n", " HTTP/1.0", "Content-Length: ", "Transfer-Encoding: chunked", "Expect: 100-continue",
            "Connection: close", "Host: ", "http://", "0\r\n\r\n", "7fffffffffffffff", "9223372036854775807",
        ],
        seeds: {
            [
                "GET /a?b=é HTTP/1.1\r\nHost: h:1\r\nA: b\r\n\r\nOPTIONS * HTTP/1.0\n\n",
                "PUT http://h/ HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\nab",
                "POST / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n2;x=y\r\nab\r\n0\r\nT: 1\r\n\r\n",
            ]
        },
        check: { data in
            let whole = try events(in: Array(data), pieces: max(1, data.count))
            for size in [1, 2 + data.count % 13] {
                let split = try events(in: Array(data), pieces: size)
                try require(split == whole, "pieces of \(size) bytes give \(whole), not \(split)")
            }
        })

    /// Any body as a form and as multipart; and its two halves as a field, from the client to the mock.
    static let form: FuzzTarget = FuzzTarget(
        name: "form",
        words: ["\r\n--b", "\r\n\r\n", "; filename=", "filename*=UTF-8''", "[]", "[0]", "%5B", "\u{301}"],
        seeds: {
            [
                "a[b][]=1&a[b][]=2+3&c[0][d]=%C3%A9", "name\nvalue",
                "--b\r\nContent-Disposition: form-data; name=\"a[]\"; filename=\"f\"\r\n\r\nx\r\n--b--\r\n",
            ]
        },
        check: { data in
            let form = FormData(urlEncoded: data)
            let copy = FormData(urlEncoded: form.urlEncoded.utf8)
            try require(copy.fields.elementsEqual(form.fields, by: ==), "a form survives writing")
            _ = try? form.tree()
            _ = try? FormData(multipart: data, contentType: "multipart/form-data; boundary=b").tree()

            let (name, text) = data.halves
            // As from a browser, multipart cannot tell these in a name from the escapes of its quotes.
            guard !["%0", "%1", "%22", "%5C", "%5c"].contains(where: { name.utf8.firstRange(of: $0.utf8) != nil })
            else { return }
            var fields = FormFields()
            try fields.add(name, text, style: .comma)
            let body = try MultipartBody(fields.fields)
            for sent in [
                FormData(urlEncoded: fields.urlEncoded.utf8),
                try FormData(multipart: body.spool.body.data ?? Data(), contentType: body.contentType),
            ] {
                try require(sent.fields.elementsEqual([(name, text)], by: ==), "a field arrives, not \(sent.fields)")
            }
        })

    /// Any text as `Link` and as parameters; and its first line as a quoted value and as a link's target.
    static let header: FuzzTarget = FuzzTarget(
        name: "header",
        words: ["; rel=", "\"next\"", "filename*=UTF-8''", "filename=", "%2F", "..", "\u{301}", "\u{600}"],
        seeds: { [#"</a?p=2,3>; rel="next last", <b>; title="x\"y"; rel=prev"#, "attachment; filename=\"a/b.txt\""] },
        check: { data in
            _ = LinkHeader(data.text)["next"]
            if let name = HeaderParameters(data.text).fileName {
                let isSafe = !name.utf8.contains { $0 == 0x2F || $0 == 0x5C || $0 == 0 }
                try require(
                    isSafe && !["", ".", ".."].contains(name), "\(name.debugDescription) is safe to save under")
            }
            let value = data.halves.first
            let escaped = value.utf8.flatMap { $0 == 0x22 || $0 == 0x5C ? [0x5C, $0] : [$0] }
            let quoted = "\"" + String(decoding: escaped, as: UTF8.self) + "\""
            let parameters = HeaderParameters("x; a=\(quoted); b=1")
            try require(parameters["a"] == value && parameters["b"] == "1", "a quoted value is read as it is")
            guard !value.utf8.contains(0x3E) else { return }
            let link = LinkHeader("<a>; title=\(quoted); rel=prev, <\(value)>; rel=next")
            try require(link["prev"] == "a" && link["next"] == value, "each link is found")
        })

    private static func events(in bytes: [UInt8], pieces size: Int) throws -> [String] {
        var limits = HTTPLimits()
        (limits.headBytes, limits.bodyBytes) = (200, 100)
        var (parser, events) = (HTTPRequestParser(limits: limits), [String]())
        do {
            for start in stride(from: 0, to: bytes.count, by: size) {
                parser.append(bytes[start...].prefix(size))
                while let event = try parser.next() {
                    guard case .request(let head, let body) = event else {
                        events.append("continue")
                        continue
                    }
                    try require(body.count <= limits.bodyBytes, "a body is within the limit")
                    try require(head.target.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F }, "a target is visible ASCII")
                    let headers = head.headers.map { "\($0.name): \($0.value)" }
                    try require(!headers.joined().utf8.contains { $0 == 0x0D || $0 == 0x0A }, "a header is one line")
                    events.append("\(head.method) \(head.target) \(head.keepsAlive) \(headers) \(Array(body))")
                }
            }
        } catch let fault as HTTPFault {
            events.append("\(fault.status)")
        }
        return events
    }
}
