/// Whose habits an API's XML follows.
package enum XMLStyle: String, Sendable {
    /// OpenAPI's: a list repeats its element, and null is `xsi:nil`.
    case plain
    /// Active Support's: dashed names, and the attributes `type` and `nil`.
    case rails
    /// Django REST framework's: `<list-item>`, and null is an empty element.
    case django

    /// The naming of the value at a key, with its name, its wrapping and its items' name settled.
    package func settling(_ naming: XMLNaming, key: String) -> XMLNaming {
        var naming = naming
        let name = naming.name ?? (self == .rails ? Self.dashed(key) : key)
        naming.name = name
        naming.isWrapped = naming.isWrapped || self != .plain
        switch self {
        case .plain: naming.item = naming.item ?? name
        // Rails reads items of any name, so a rough singular does.
        case .rails: naming.item = naming.item ?? (name.count > 1 && name.last == "s" ? String(name.dropLast()) : name)
        case .django: naming.item = naming.item ?? "list-item"
        }
        return naming
    }

    /// A name cannot start with a dash, so leading underscores stay.
    private static func dashed(_ key: String) -> String {
        let lead = key.utf8.prefix { $0 == 0x5F }
        return String(
            decoding: Array(lead) + key.utf8.dropFirst(lead.count).map { $0 == 0x5F ? 0x2D : $0 }, as: UTF8.self)
    }
}
