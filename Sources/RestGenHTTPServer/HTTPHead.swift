import RestGenRuntime

/// A request line and its headers, checked, with what they say about the body and the connection.
package struct HTTPHead: Sendable {
    package enum Framing: Sendable, Equatable {
        case length(Int)
        case chunked
    }

    package private(set) var method: RESTMethod = .get
    /// A path and query, or `*`. Bytes beyond ASCII are escaped.
    package private(set) var target: String = ""
    package private(set) var headers: RESTHeaders = RESTHeaders()
    /// Nil only in HTTP/1.0.
    package private(set) var host: String?
    package private(set) var isVersion10: Bool = false
    package private(set) var keepsAlive: Bool = true
    package private(set) var expectsContinue: Bool = false
    package private(set) var framing: Framing = .length(0)

    /// Reads the first line of a request, without its line end.
    init(requestLine line: ArraySlice<UInt8>) throws(HTTPFault) {
        guard let first = line.firstIndex(of: 0x20), let last = line.lastIndex(of: 0x20), first + 1 < last,
            Self.isToken(line[..<first]), line[(last + 1)...].starts(with: "HTTP/".utf8)
        else { throw HTTPFault(400, "the request line must look like GET /path HTTP/1.1") }
        switch Self.text(line[(last + 6)...]) {
        case "1.1": break
        case "1.0": isVersion10 = true
        case "2.0", "2", "3.0", "3", "0.9": throw HTTPFault(505, "only HTTP/1.1 and HTTP/1.0 are spoken here")
        default: throw HTTPFault(400, "the request line ends in no HTTP version")
        }
        if !line[..<first].elementsEqual("GET".utf8) { method = RESTMethod(rawValue: Self.text(line[..<first])) }
        try read(target: line[(first + 1)..<last])
    }

    /// Reads a header or a trailer, without its line end.
    static func field(_ line: ArraySlice<UInt8>) throws(HTTPFault) -> (name: String, value: String) {
        guard let colon = line.firstIndex(of: 0x3A), isToken(line[..<colon]) else {
            throw HTTPFault(400, "a header must look like Name: value, on one line")
        }
        var value = line[(colon + 1)...]
        while value.first == 0x20 || value.first == 0x09 { value.removeFirst() }
        while value.last == 0x20 || value.last == 0x09 { value.removeLast() }
        guard !value.contains(where: isControl) else {
            throw HTTPFault(400, "the header \(text(line[..<colon])) holds a control character")
        }
        return (text(line[..<colon]), text(value))
    }

    mutating func add(line: ArraySlice<UInt8>) throws(HTTPFault) {
        let (name, value) = try Self.field(line)
        headers.add(name, value)
    }

    /// Draws the conclusions, once every header is in.
    mutating func finish() throws(HTTPFault) {
        // A whole URL as the target overrides the header.
        if let host { headers["Host"] = host }
        host = headers["Host"]
        if let host {
            guard !host.isEmpty, host.utf8.allSatisfy(Self.isOfHost) else {
                throw HTTPFault(400, "there must be one Host header, with a host and perhaps a port")
            }
        } else if !isVersion10 {
            throw HTTPFault(400, "an HTTP/1.1 request needs a Host header")
        }
        let options = Self.items(of: headers["Connection"])
        keepsAlive = !options.contains("close") && (!isVersion10 || options.contains("keep-alive"))
        if let expectation = headers["Expect"], !isVersion10 {
            guard expectation.lowercased() == "100-continue" else {
                throw HTTPFault(417, "the only expectation that can be met is 100-continue")
            }
            expectsContinue = true
        }
        try readFraming()
    }

    private mutating func readFraming() throws(HTTPFault) {
        let (lengths, codings) = (
            Self.items(of: headers["Content-Length"]), Self.items(of: headers["Transfer-Encoding"])
        )
        if !codings.isEmpty {
            guard lengths.isEmpty else { throw HTTPFault(400, "Content-Length and Transfer-Encoding conflict") }
            guard !isVersion10 else { throw HTTPFault(400, "HTTP/1.0 has no Transfer-Encoding") }
            guard codings == ["chunked"] else { throw HTTPFault(400, "Transfer-Encoding can only be chunked") }
            framing = .chunked
        } else if let length = lengths.first {
            guard !length.isEmpty, length.utf8.allSatisfy({ $0 &- 0x30 < 10 }), lengths.allSatisfy({ $0 == length })
            else { throw HTTPFault(400, "Content-Length must be one whole number") }
            framing = .length(Int(length) ?? .max)
        }
    }

    private mutating func read(target bytes: ArraySlice<UInt8>) throws(HTTPFault) {
        guard bytes.allSatisfy({ $0 > 0x20 && $0 != 0x7F }) else {
            throw HTTPFault(400, "the target holds a space or a control character that is not escaped")
        }
        var path = bytes
        if bytes.first != 0x2F, !(method == .options && bytes.elementsEqual("*".utf8)) {
            let start = Self.text(bytes.prefix(8)).lowercased()
            guard let scheme = ["http://", "https://"].first(where: { start.utf8.starts(with: $0.utf8) }) else {
                throw HTTPFault(400, "the target must start with / or http://")
            }
            let authority = bytes.dropFirst(scheme.utf8.count).prefix { $0 != 0x2F && $0 != 0x3F }
            host = Self.text(authority)
            path = bytes[authority.endIndex...]
            if path.first != 0x2F { path = [0x2F] + path }
        }
        // curl sends a query's accented replies as they are.
        target =
            path.allSatisfy { $0 < 0x80 }
            ? Self.text(path)
            : path.map { $0 < 0x80 ? String(Unicode.Scalar($0)) : "%" + String($0, radix: 16, uppercase: true) }
                .joined()
    }

    static func isToken(_ bytes: some Collection<UInt8>) -> Bool {
        !bytes.isEmpty && bytes.allSatisfy { isAlphanumeric($0) || $0 == 0x2D || "!#$%&'*+.^_`|~".utf8.contains($0) }
    }

    static func isControl(_ byte: UInt8) -> Bool { (byte < 0x20 && byte != 0x09) || byte == 0x7F }

    /// The items of a list with commas, in lower case.
    static func items(of value: String?) -> [String] {
        guard let value else { return [] }
        return value.lowercased().utf8.split(separator: 0x2C, omittingEmptySubsequences: false).map {
            $0.split { $0 == 0x20 || $0 == 0x09 }.map { String(decoding: $0, as: UTF8.self) }.joined(separator: " ")
        }
    }

    private static func isOfHost(_ byte: UInt8) -> Bool { isAlphanumeric(byte) || ".:-[]_~%".utf8.contains(byte) }
    private static func isAlphanumeric(_ byte: UInt8) -> Bool { (byte | 0x20) &- 0x61 < 26 || byte &- 0x30 < 10 }
    private static func text(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
}
