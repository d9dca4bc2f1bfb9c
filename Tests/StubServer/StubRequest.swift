import Foundation

/// A request as it came over the socket.
public struct StubRequest: Sendable {
    /// The request line and the header lines, untouched.
    public let head: String
    public let body: Data

    public var method: String { word(0) }

    /// The path and query, still escaped.
    public var target: String { word(1) }

    /// The method and the target, such as `GET /posts?page=2`.
    public var line: String { "\(method) \(target)" }

    /// The body as UTF-8.
    public var text: String { String(decoding: body, as: UTF8.self) }

    /// The first header of this name, in any letter case.
    public func header(_ name: String) -> String? {
        let prefix = name.lowercased() + ":"
        let line = head.components(separatedBy: "\r\n").dropFirst().first { $0.lowercased().hasPrefix(prefix) }
        return line?.dropFirst(prefix.count).trimmingCharacters(in: .whitespaces)
    }

    private func word(_ index: Int) -> String {
        String(head.split(separator: " ", maxSplits: 2).dropFirst(index).first ?? "")
    }
}
