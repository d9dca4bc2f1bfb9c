import RestGenSchema

/// Hands out names that OpenAPI allows for components, each once.
struct UniqueNames {
    private var taken: Set<String> = []
    /// The last number given to each stem.
    private var numbers: [String: Int] = [:]

    /// `logIn.body` gives `LogInBody`.
    static func camelCased(_ text: String) -> String { Words.split(text).map(Words.capitalized).joined() }

    mutating func claim(_ wish: String) -> String {
        let kept = wish.unicodeScalars.filter {
            $0.isASCII && ($0.properties.isAlphabetic || "0123456789._-".unicodeScalars.contains($0))
        }
        let stem = kept.isEmpty ? "Unnamed" : String(kept)
        var (name, number) = (stem, numbers[stem] ?? 1)
        while !taken.insert(name).inserted {
            number += 1
            name = stem + String(number)
        }
        numbers[stem] = number
        return name
    }
}
