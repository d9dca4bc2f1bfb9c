import Foundation

/// What a stub server does with a request.
public enum StubReply: Sendable {
    /// Writes these bytes as they are, and closes the connection.
    case raw(Data)
    /// Never answers, and holds the connection until the peer closes it or the server stops.
    case hang

    /// Closes the connection without an answer.
    public static let drop: StubReply = .raw(Data())

    /// A well-formed reply with any body.
    public static func bytes(_ body: Data, status: Int = 200, headers: [String: String] = [:]) -> StubReply {
        var head = "HTTP/1.1 \(status) Stub\r\nConnection: close\r\nContent-Length: \(body.count)\r\n"
        for name in headers.keys.sorted() { head += "\(name): \(headers[name] ?? "")\r\n" }
        return .raw(Data((head + "\r\n").utf8) + body)
    }

    /// A reply whose type is JSON, unless `headers` names another.
    public static func json(_ text: String, status: Int = 200, headers: [String: String] = [:]) -> StubReply {
        let headers = headers.merging(["Content-Type": "application/json"]) { own, _ in own }
        return .bytes(Data(text.utf8), status: status, headers: headers)
    }

    /// A reply with no body.
    public static func status(_ status: Int, headers: [String: String] = [:]) -> StubReply {
        .bytes(Data(), status: status, headers: headers)
    }
}
