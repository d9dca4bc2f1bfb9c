import RestGenSchema

/// Hands out the names of types, none of which differs from another only in letter case.
final class TypeNames {
    /// The length past which a name made of its owners' names is no longer read.
    private static let comfortableLength: Int = 56

    private var taken: Set<String> = []
    private var nextNumbers: [String: Int] = [:]

    /// UpperCamelCase, which leaves nothing that a type expression could misread.
    static func spelled(_ name: String) -> String {
        let text = Words.upperCamel(Words.split(name))
        return text.isEmpty ? "Unnamed" : text
    }

    /// `part` of `owner`, without the word that they may share: `Order` and `order_id` give `OrderId`.
    static func joined(_ owner: String, _ part: String) -> String {
        let part = spelled(part)
        return part.hasPrefix(owner) && part != owner ? part : owner + part
    }

    /// The name for an item of the list or map called `name`.
    static func item(of name: String, suffix: String = "Item") -> String {
        let singular = name.hasSuffix("s") ? Inflector.singular(name) : name
        return singular == name ? name + suffix : singular
    }

    func isFree(_ name: String) -> Bool { !taken.contains(name.lowercased()) }

    func reserve(_ name: String) -> String {
        let base = Self.spelled(name)
        var candidate = base
        while !taken.insert(candidate.lowercased()).inserted {
            let number = nextNumbers[base] ?? 2
            nextNumbers[base] = number + 1
            candidate = base + String(number)
        }
        return candidate
    }

    /// Names an inline type. A long suggestion gives way to the schema's title, or loses words from its start.
    func reserve(inline suggestion: String, title: String?) -> String {
        guard suggestion.utf8.count > Self.comfortableLength else { return reserve(suggestion) }
        let words = Words.split(suggestion).map(Words.capitalized)
        if let title = title.map(Words.split), (2...6).contains(title.count) {
            let name = title.map(Words.capitalized).joined()
            if !taken.contains(name.lowercased()) { return reserve(name) }
        }
        var name = ""
        for word in words.reversed() {
            if name.utf8.count + word.utf8.count > Self.comfortableLength - 16, !name.isEmpty,
                !taken.contains(name.lowercased()) || name.utf8.count > 2 * Self.comfortableLength
            {
                break
            }
            name = word + name
        }
        return reserve(name)
    }
}
