/// The order of a list, by one of the fields that the server can sort on. It is written `title` or `-title`.
public struct RESTSort<Field: RawRepresentable<String> & Hashable & Sendable>: Hashable, Sendable {
    /// Its raw value is the word that the server knows the field by.
    public let field: Field
    /// False puts the largest first.
    public let isAscending: Bool

    /// Smallest first.
    public static func ascending(_ field: Field) -> RESTSort { RESTSort(field: field, isAscending: true) }

    /// Largest first.
    public static func descending(_ field: Field) -> RESTSort { RESTSort(field: field, isAscending: false) }
}

extension RESTSort: RESTValue {
    public static var restCoder: RESTCoder<RESTSort> {
        TextCoder(
            expected: "a field to sort by",
            parse: { text in
                if let field = Field(rawValue: text) { return .ascending(field) }
                return text.hasPrefix("-") ? Field(rawValue: String(text.dropFirst())).map { .descending($0) } : nil
            },
            spell: { ($0.isAscending ? "" : "-") + $0.field.rawValue })
    }
}
