/// The characters that one place of a pattern accepts.
struct CharacterClass: Sendable {
    /// Joins two classes, given as a bit for each character.
    typealias Operation = @Sendable (UInt64, UInt64) -> UInt64

    static let union: Operation = { $0 | $1 }
    static let intersection: Operation = { $0 & $1 }
    static let subtraction: Operation = { $0 & ~$1 }
    static let difference: Operation = { $0 ^ $1 }

    static let any: CharacterClass = CharacterClass { _ in true }
    static let digit: CharacterClass = CharacterClass { $0.isNumber }
    static let word: CharacterClass = CharacterClass { $0.isLetter || $0.isNumber || $0 == "_" }
    static let space: CharacterClass = CharacterClass { $0.isWhitespace }
    static let newline: CharacterClass = CharacterClass { $0.isNewline }
    static let blank: CharacterClass = CharacterClass { $0.isWhitespace && !$0.isNewline }

    /// The bits of the first and the second half of ASCII.
    private var low: UInt64 = 0
    private var high: UInt64 = 0
    /// Some characters beyond ASCII that may be members.
    private var hints: [Unicode.Scalar] = []
    private(set) var containsOther: @Sendable (Character) -> Bool

    init(_ character: Character) {
        containsOther = { $0 == character }
        if let code = character.asciiValue { insert(UInt32(code)) } else { hints = Array(character.unicodeScalars) }
    }

    /// A character of several scalars, such as a letter with marks, counts as the first scalar of its composed form.
    init(_ range: ClosedRange<Unicode.Scalar>) {
        let (first, last) = (range.lowerBound.value, range.upperBound.value)
        containsOther = { character in
            guard character.unicodeScalars.count > 1 else { return character.unicodeScalars.allSatisfy(range.contains) }
            return last > 0x7F && Character(range.lowerBound) <= character && character <= Character(range.upperBound)
        }
        for code in min(first, 128)..<min(last + 1, 128) { insert(code) }
        if last > 0x7F { hints = (max(first, 128)...last).prefix(26).compactMap(Unicode.Scalar.init) }
    }

    /// `first` with each operation applied in turn.
    init(_ first: CharacterClass, _ rest: [(apply: Operation, operand: CharacterClass)]) {
        self = first
        for (apply, operand) in rest {
            (low, high) = (apply(low, operand.low), apply(high, operand.high))
            hints += operand.hints
        }
        containsOther = { character in
            rest.reduce(first.containsOther(character)) {
                $1.apply($0 ? 1 : 0, $1.operand.containsOther(character) ? 1 : 0) == 1
            }
        }
    }

    /// The class of a Unicode property or name, such as `\p{Greek}`; nil if there is no such property.
    ///
    /// The standard library shows its tables of scripts only through `Regex`, which is asked about one character.
    init?(property source: String) {
        guard let compiled = try? Regex(source) else { return nil }
        // A `Regex` with no transform of its captures does not change, and builds its program atomically.
        nonisolated(unsafe) let table = compiled
        self.init { (try? table.wholeMatch(in: String($0))) != nil }
        guard low | high == 0 else { return }
        let spread = stride(from: UInt32(0xA1), to: 0xB000, by: 16).lazy.compactMap(Unicode.Scalar.init)
        let contains = containsOther
        // A mark would join the character before it.
        hints = Array(spread.filter { !$0.properties.isGraphemeExtend && contains(Character($0)) }.prefix(26))
    }

    private init(where test: @escaping @Sendable (Character) -> Bool) {
        containsOther = test
        for code in UInt8(0)..<128 where test(Character(Unicode.Scalar(code))) { insert(UInt32(code)) }
    }

    var inverted: CharacterClass { CharacterClass(.any, [(Self.subtraction, self)]) }

    var ignoringCase: CharacterClass {
        var result = self
        let letters = (high | high >> 32) & 0x07FF_FFFE
        result.high |= letters | letters << 32
        result.containsOther = { character in
            [String(character), character.lowercased(), character.uppercased()].contains {
                $0.count == 1 && $0.allSatisfy(contains)
            }
        }
        return result
    }

    func contains(ascii code: UInt32) -> Bool { (code < 64 ? low : high) &>> UInt64(code & 63) & 1 == 1 }

    /// What a sample may use: letters and digits if it has any, or with `isPlain` false all of ASCII.
    func members(isPlain: Bool) -> [Unicode.Scalar] {
        var (visible, plain, code): ([Unicode.Scalar], [Unicode.Scalar], UInt8) = ([], [], 0x21)
        while code < 0x7F {
            if contains(ascii: UInt32(code)) {
                visible.append(Unicode.Scalar(code))
                if code &- 0x30 < 10 || (code | 0x20) &- 0x61 < 26 { plain.append(Unicode.Scalar(code)) }
            }
            code += 1
        }
        if isPlain, !plain.isEmpty { return plain }
        if !visible.isEmpty { return visible }
        if contains(ascii: 0x20) { return [" "] }
        let others = hints.filter { contains(Character($0)) }
        return others.isEmpty ? (UInt8(0)..<0x20).map(Unicode.Scalar.init).filter { contains(Character($0)) } : others
    }

    private func contains(_ character: Character) -> Bool {
        character.asciiValue.map { contains(ascii: UInt32($0)) } ?? containsOther(character)
    }

    private mutating func insert(_ code: UInt32) {
        if code < 64 { low |= 1 << UInt64(code) } else { high |= 1 << UInt64(code - 64) }
    }
}
