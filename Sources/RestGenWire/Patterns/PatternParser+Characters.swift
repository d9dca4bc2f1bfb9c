/// The parts of a regular expression that stand for one character.
extension PatternParser {
    private static let controls: [Character: Character] = [
        "a": "\u{7}", "b": "\u{8}", "e": "\u{1B}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t",
    ]
    private static let shorthands: [Character: CharacterClass] = [
        "d": .digit, "D": .digit.inverted, "w": .word, "W": .word.inverted, "s": .space, "S": .space.inverted,
        "h": .blank, "H": .blank.inverted, "v": .newline, "V": .newline.inverted, "N": .newline.inverted, "X": .any,
    ]
    private static let operations: [(mark: String, apply: CharacterClass.Operation)] = [
        ("&&", CharacterClass.intersection), ("--", CharacterClass.subtraction), ("~~", CharacterClass.difference),
    ]

    /// A class, from after its `[`.
    mutating func bracketed(depth: Int) throws(SyntaxError) -> CharacterClass {
        try check(depth: depth)
        if rest.first == ":", let end = rest.prefix(40).firstIndex(of: "]"), end > rest.startIndex + 2,
            rest[end - 1] == ":", let named = property("[[" + rest[...end] + "]")
        {
            rest = rest[(end + 1)...]
            return named
        }
        let isInverted = take("^")
        let first = try union(depth: depth)
        var operands: [(apply: CharacterClass.Operation, operand: CharacterClass)] = []
        while let operation = Self.operations.first(where: { take($0.mark) }) {
            operands.append((operation.apply, try union(depth: depth)))
        }
        guard take("]") else { throw SyntaxError(description: "expected ']'") }
        let set = operands.isEmpty ? first : CharacterClass(first, operands)
        return isInverted ? set.inverted : set
    }

    /// An escape such as `\d` or `\p{Lu}`; nil if none is next.
    mutating func namedClass() throws(SyntaxError) -> CharacterClass? {
        guard rest.first == "\\" else { return nil }
        if let mark = ["\\p{", "\\P{", "\\N{"].first(where: { take($0) }) {
            let source = mark + (try text(until: "}")) + "}"
            guard let set = property(source) else { throw SyntaxError(description: "'\(source)' is not known") }
            return set
        }
        guard let set = rest.dropFirst().first.flatMap({ Self.shorthands[$0] }) else { return nil }
        rest.removeFirst(2)
        return set
    }

    /// One character, with any escaped scalars that join it, as an accent does.
    mutating func literal() throws(SyntaxError) -> Character {
        var character = try single()
        while rest.starts(with: "\\u") || rest.starts(with: "\\x"), character.unicodeScalars.count < 32 {
            let start = rest
            let joined = String([character, try single()])
            guard joined.count == 1, joined != "\r\n" else {
                rest = start
                break
            }
            character = Character(joined)
        }
        return character
    }

    /// The characters up to `\E`, from after `\Q`.
    mutating func quoted() -> [CharacterClass] {
        var sets: [CharacterClass] = []
        while !take("\\E"), let next = rest.popFirst() { sets.append(cased(CharacterClass(next))) }
        return sets
    }

    func cased(_ set: CharacterClass) -> CharacterClass { options.contains("i") ? set.ignoringCase : set }

    /// The members up to an operation or the class's end. The first of them may be `]`.
    private mutating func union(depth: Int) throws(SyntaxError) -> CharacterClass {
        var members: [CharacterClass] = []
        repeat {
            if options.contains("x") { rest = rest.drop(while: \.isWhitespace) }
            guard !rest.isEmpty else { throw SyntaxError(description: "expected ']'") }
            if take("[") {
                members.append(try bracketed(depth: depth + 1))
            } else if take("\\Q") {
                members += quoted()
            } else if let named = try namedClass() {
                members.append(named)
            } else {
                members.append(cased(try range()))
            }
            if options.contains("x") { rest = rest.drop(while: \.isWhitespace) }
        } while members.isEmpty || rest.first != "]" && !Self.operations.contains { rest.starts(with: $0.mark) }
        return CharacterClass(members[0], members.dropFirst().map { (CharacterClass.union, $0) })
    }

    /// A character or a range. A hyphen beside a class, as in `[+-\w]`, is a plain one.
    private mutating func range() throws(SyntaxError) -> CharacterClass {
        let first = try single()
        var after = self
        guard after.take("-"), let next = after.rest.first, !"]-[".contains(next), try after.namedClass() == nil else {
            return CharacterClass(first)
        }
        rest.removeFirst()
        let last = try single()
        let ends = Array(first.unicodeScalars) + last.unicodeScalars
        guard ends.count == 2, ends[0] <= ends[1] else {
            throw SyntaxError(description: "'\(first)-\(last)' is not a range")
        }
        return CharacterClass(ends[0]...ends[1])
    }

    private mutating func single() throws(SyntaxError) -> Character {
        if let first = rest.popFirst(), first != "\\" { return first }
        guard let letter = rest.popFirst() else { throw SyntaxError(description: "it ends with a backslash") }
        guard letter.isASCII, letter.isLetter || letter.isNumber else { return letter }
        if let control = Self.controls[letter] { return control }
        var code: UInt32?
        if letter == "c" {
            code = rest.popFirst()?.asciiValue.map { UInt32($0 & 0x1F) }
        } else if "xuo".contains(letter), take("{") {
            code = UInt32(try text(until: "}"), radix: letter == "o" ? 8 : 16)
        } else if let length = ["0": 3, "x": 2, "u": 4, "U": 8][letter] {
            let radix = letter == "0" ? 8 : 16
            let digits = rest.prefix(length).prefix { $0.hexDigitValue ?? radix < radix }
            rest.removeFirst(digits.count)
            if digits.count == length || length < 4 { code = UInt32("0" + digits, radix: radix) }
        }
        guard let scalar = code.flatMap(Unicode.Scalar.init) else {
            throw SyntaxError(description: "'\\\(letter)' starts no character or class here")
        }
        return Character(scalar)
    }

    /// Only a name is passed on, never syntax.
    private func property(_ source: String) -> CharacterClass? {
        guard source.dropFirst(3).dropLast(source.hasPrefix("[") ? 3 : 1).allSatisfy({ !"\\()[]{}*?|".contains($0) })
        else { return nil }
        return CharacterClass(property: (options.contains("i") ? "(?i)" : "") + source)
    }
}
