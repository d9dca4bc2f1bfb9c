import Foundation

/// A path with its placeholders filled in, or the reason why it must not be sent.
struct PathTemplate: Sendable {
    private(set) var path: String = ""
    /// What followed a `?` in the template.
    private(set) var query: String = ""
    /// The placeholders' unescaped values, which identify a record and its scope.
    private(set) var values: [String: String] = [:]
    private(set) var problem: String?

    /// Whether it is a whole URL, as a reply may give one.
    var isURL: Bool { ["http://", "https://"].contains(where: path.lowercased().hasPrefix) }

    init(literal: String, values: [String: String] = [:]) {
        self.values = values
        finish(PercentEncoding.complete(literal))
    }

    init(_ template: String, values arguments: [any RESTValue]) {
        var text = ""
        var rest = template.unicodeScalars[...]
        var remaining = arguments[...]
        while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
            let (name, span) = SegmentSpan.read(placeholder: String(rest[open..<close].dropFirst()))
            text += PercentEncoding.complete(String(rest[..<open]))
            rest = rest[close...].dropFirst()
            do {
                let items = try remaining.popFirst()?.parameterTexts() ?? []
                let value = items.joined(separator: ",")
                values[name] = value
                text += items.map { PercentEncoding.escape($0, keeping: span == nil ? "" : "/") }.joined(separator: ",")
                if value.isEmpty { throw ValueFault("it is empty") }
                if value == "." || value == ".." { throw ValueFault("'\(value)' would name another path") }
                guard let span else { continue }
                let segments = value.utf8.split(separator: 0x2F, omittingEmptySubsequences: false)
                // Servers that merge slashes would read another path.
                if segments.dropLast().contains(where: \.isEmpty) { throw ValueFault("it has an empty segment") }
                guard span.fits(segments.map { String(decoding: $0, as: UTF8.self) }) else {
                    throw ValueFault("it does not have the form \(span)")
                }
            } catch {
                problem = problem ?? "the value of {\(name)} in \(template) cannot be sent: \(error)"
            }
        }
        if !remaining.isEmpty { problem = problem ?? "\(template) has fewer placeholders than values" }
        finish(text + PercentEncoding.complete(String(rest)))
    }

    private mutating func finish(_ text: String) {
        path = String(text.prefix { $0 != "?" })
        query = String(text.dropFirst(path.count + 1))
        if path.split(separator: "/").contains(where: { [".", ".."].contains($0.removingPercentEncoding ?? "") }) {
            problem = problem ?? "the path \(path) has a '.' or '..' segment, which would name another path"
        }

    }
}
