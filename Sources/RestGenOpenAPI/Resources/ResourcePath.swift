import RestGenSchema

/// The path of a collection, a record or a singleton, without the suffix that the server ends its paths with.
struct ResourcePath {
    let text: String
    /// With nameless placeholders, so that `/a/{x}` and `/a/{y}` have the same.
    let segments: [String]

    init(_ text: String) {
        self.text = text
        segments = OperationAddress.shape(of: text).split(separator: "/").map(String.init)
    }

    init(of operation: DocumentOperation) {
        self.init(String(operation.address.path.dropLast(Self.suffix(of: operation).count)))
    }

    static func suffix(of operation: DocumentOperation) -> String {
        ["/", ".json"].first(where: operation.address.path.hasSuffix) ?? ""
    }

    var parent: ResourcePath { ResourcePath(String(text[..<(text.lastIndex(of: "/") ?? text.startIndex)])) }

    /// Whether it ends in a word and then a placeholder.
    var isMember: Bool { segments.last == "{}" && segments.dropLast().last?.contains("{") == false }

    /// The segments up to the last placeholder.
    var scope: [String] { Array(segments.prefix((segments.lastIndex { $0.contains("{") } ?? -1) + 1)) }

    /// What the last word calls one record: `/line-items` gives `LineItem`.
    var noun: String {
        Inflector.singular(Words.upperCamel(Words.split(segments.last { !$0.contains("{") } ?? "Record")))
    }
}
