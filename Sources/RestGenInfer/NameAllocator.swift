import RestGenJSON
import RestGenSchema

/// Hands out names that differ in more than letter case, and spells wire keys as names.
struct NameAllocator {
    private static let acronyms: [String: String] = ["id": "ID", "ids": "IDs", "url": "URL", "urls": "URLs"]

    private var taken: Set<String> = []
    private var lastNumbers: [String: Int] = [:]

    func isFree(_ name: String) -> Bool { !taken.contains(name.lowercased()) }

    /// `name`, with a number after it if it is taken.
    mutating func claim(_ name: String) -> String {
        var result = name
        while !taken.insert(result.lowercased()).inserted {
            lastNumbers[name, default: 1] += 1
            result = "\(name)\(lastNumbers[name, default: 1])"
        }
        return result
    }

    static func words(_ key: String) -> [String] { Words.split(key).map { $0.lowercased() } }

    /// Whether `text` is ASCII letters, digits, `_` and `-`, and so means itself in a path of either kind.
    static func isPlain(_ text: String) -> Bool {
        !text.isEmpty && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_" || $0 == "-") }
    }

    /// In UpperCamelCase; nil if `text` has no letter to start with.
    static func type(_ text: String) -> String? {
        let isShouted = text == text.uppercased()
        let name = (isShouted ? words(text) : Words.split(text)).map(Words.capitalized).joined().drop { !$0.isLetter }
        return name.isEmpty ? nil : Words.capitalized(String(name))
    }

    /// The type that all of `records` say they are, as Stripe's do under `object`.
    static func declaredType(of records: [JSONValue]) -> String? {
        guard let name = records.first?["object"]?.string, name != "list", isPlain(name.replacing(".", with: "_"))
        else { return nil }
        return records.allSatisfy { $0["object"]?.string == name } ? name : nil
    }

    /// In lowerCamelCase, as Swift has it: `html_url` gives `htmlURL`. A key that is so already stays as it is.
    static func field(_ key: String) -> String {
        if key.first?.isLowercase == true, Words.split(key).joined() == key { return key }
        var words = words(key)
        if words.first?.first?.isNumber == true {
            words.insert(key.hasPrefix("+") ? "plus" : key.hasPrefix("-") ? "minus" : "field", at: 0)
        }
        return member(words)
    }

    static func member(_ words: [String]) -> String {
        (words.first ?? "field") + words.dropFirst().map { acronyms[$0] ?? Words.capitalized($0) }.joined()
    }

    /// The style that leaves the fewest of `keys` in need of a `from`.
    static func style(of keys: Set<String>) -> KeyStyle {
        let names = keys.map { (key: $0, name: field($0)) }
        let scores = [KeyStyle.asWritten, .snakeCase, .kebabCase, .pascalCase].map { style in
            (style: style, fits: names.count { style.spell($0.name) == $0.key })
        }
        return scores.max { $0.fits < $1.fits }?.style ?? .asWritten
    }
}
