import RestGenJSON

/// The place that a value is being made for.
struct Slot {
    /// The name of the enclosing object's type.
    let owner: String
    let name: String
    /// The words of the name, in lower case.
    let words: [String]
    var seed: UInt64
    var salt: Int
    var constraints: Constraints

    init(owner: String, name: String, seed: UInt64, salt: Int, constraints: Constraints) {
        (self.owner, self.name, self.seed, self.salt, self.constraints) = (owner, name, seed, salt, constraints)
        words = Self.words(in: name)
    }

    var dice: Dice { Dice(seed: seed, owner + "." + name, salt: salt) }
    /// The same for every field of one object, so that a name and an email agree.
    var sharedDice: Dice { Dice(seed: seed, owner, salt: salt) }

    /// Counts from 0 at salt 1, and differs for every salt.
    var ordinal: UInt64 { UInt64(truncatingIfNeeded: salt &- 1) }

    /// The place of one item of a list or map.
    func item(_ index: Int) -> Slot {
        var item = self
        item.constraints = Constraints()
        item.constraints.isUnique = constraints.isUnique
        item.salt = salt &* 31 &+ index
        return item
    }

    /// Whether the name has one of the words, or its plural.
    func mentions(_ wanted: String...) -> Bool {
        words.contains { word in wanted.contains { word == $0 || word == $0 + "s" } }
    }

    /// Whether `value`, with its codecs undone, is within the bounds. The pattern is not tried.
    func bounds(_ value: JSONValue) -> Bool {
        if let number = value.number {
            return number >= constraints.min ?? number && number <= constraints.max ?? number
        }
        guard let length = value.string?.unicodeScalars.count ?? value.array?.count ?? value.object?.count else {
            return true
        }
        return length >= constraints.minLength ?? 0 && length <= constraints.maxLength ?? .max
    }

    static func words(in name: String) -> [String] {
        var words: [[UInt8]] = [[]]
        var isAfterSmall = false
        for byte in name.utf8 {
            let (isCapital, isSmall) = (byte &- 0x41 < 26, byte &- 0x61 < 26)
            if !isSmall, isAfterSmall || !isCapital { words.append([]) }
            if isCapital || isSmall { words[words.count - 1].append(byte | 0x20) }
            isAfterSmall = isSmall
        }
        return words.filter { !$0.isEmpty }.map { String(decoding: $0, as: UTF8.self) }
    }
}
