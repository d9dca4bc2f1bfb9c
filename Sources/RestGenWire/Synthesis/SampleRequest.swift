import RestGenJSON

/// What a sample value is wanted for: the names, constraints and seed that decide it.
struct SampleRequest {
    /// The name of the enclosing object's type.
    let owner: String
    let name: String
    /// The words of the name, in lower case.
    let words: [String]
    /// The words, and each that ends in `s` without it too.
    private let stems: [String]
    var seed: UInt64
    var salt: Int
    var constraints: Constraints

    init(owner: String, name: String, seed: UInt64, salt: Int, constraints: Constraints) {
        (self.owner, self.name, self.seed, self.salt, self.constraints) = (owner, name, seed, salt, constraints)
        words = Self.words(in: name)
        stems = words + words.compactMap { $0.hasSuffix("s") ? String($0.dropLast()) : nil }
    }

    var random: SeededRandom { SeededRandom(seed: seed, owner + "." + name, salt: salt) }
    /// The same for every field of one object, so that a name and an email agree.
    var sharedRandom: SeededRandom { SeededRandom(seed: seed, owner, salt: salt) }

    /// Counts from 0 at salt 1, and differs for every salt.
    var ordinal: UInt64 { UInt64(truncatingIfNeeded: salt &- 1) }

    /// The place of one item of a list or map.
    func item(_ index: Int) -> SampleRequest {
        var item = self
        item.constraints = Constraints()
        item.constraints.isUnique = constraints.isUnique
        item.salt = salt &* 31 &+ index
        return item
    }

    /// Whether the name has one of the words, or its plural.
    func mentions(_ wanted: String...) -> Bool { stems.contains(where: wanted.contains) }

    static func words(in name: String) -> [String] {
        var (words, word, isAfterSmall) = ([String](), "", false)
        for scalar in name.unicodeScalars {
            let (isCapital, isSmall) = (scalar.value &- 0x41 < 26, scalar.value &- 0x61 < 26)
            if !isSmall, isAfterSmall || !isCapital, !word.isEmpty {
                words.append(word.lowercased())
                word = ""
            }
            if isCapital || isSmall { word.unicodeScalars.append(scalar) }
            isAfterSmall = isSmall
        }
        if !word.isEmpty { words.append(word.lowercased()) }
        return words
    }
}
