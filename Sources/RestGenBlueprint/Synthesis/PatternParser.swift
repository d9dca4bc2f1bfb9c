/// Reads the regular expressions that `TextPattern` knows. Each step gives nil for any other syntax.
struct PatternParser {
    typealias Node = TextPattern.Node
    typealias CharacterClass = TextPattern.CharacterClass

    static let word: CharacterClass = CharacterClass(ranges: [0x30...0x39, 0x41...0x5A, 0x5F...0x5F, 0x61...0x7A])

    private var rest: ArraySlice<Unicode.Scalar>

    init(_ text: String) { rest = Array(text.unicodeScalars)[...] }

    mutating func whole() -> Node? {
        _ = take("(?i)")  // What matches with its case matches without.
        return choice(depth: 0).flatMap { rest.isEmpty ? $0 : nil }
    }

    private mutating func choice(depth: Int) -> Node? {
        guard depth <= 32 else { return nil }
        var branches: [Node] = []
        repeat {
            var nodes: [Node] = []
            while let next = rest.first, next != "|", next != ")" {
                guard let atom = atom(depth: depth), let node = repeated(atom) else { return nil }
                nodes.append(node)
            }
            branches.append(.sequence(nodes))
        } while take("|")
        return branches.count == 1 ? branches[0] : .choice(branches)
    }

    private mutating func atom(depth: Int) -> Node? {
        if take("^") || take("\\A") { return .start }
        if take("$") || take("\\z") || take("\\Z") { return .end }
        if take("\\b") { return .boundary }
        if take(".") { return .characters(CharacterClass(ranges: [0x0A...0x0D], isInverted: true)) }
        if take("[") { return bracketed().map(Node.characters) }
        guard take("(") else {
            return rest.first.map("*+?".unicodeScalars.contains) == true ? nil : single().map(Node.characters)
        }
        let isWanted: Bool? = take("?=") ? true : take("?!") ? false : nil
        if isWanted == nil, !take("?:"), take("?<") || take("?P<") {
            rest = rest.drop { Self.word.contains($0.value) }
            guard take(">") else { return nil }
        }
        guard let inner = choice(depth: depth + 1), take(")") else { return nil }
        return isWanted.map { .lookahead(inner, isWanted: $0) } ?? inner
    }

    private mutating func repeated(_ atom: Node) -> Node? {
        var (least, most): (Int, Int?) = (0, nil)
        if take("+") {
            least = 1
        } else if take("?") {
            most = 1
        } else if take("{") {
            let written = number()
            (least, most) = (written ?? 0, take(",") ? number() : written)
            guard written != nil || most != nil, take("}"), least <= Slot.lengthLimit, least <= most ?? .max else {
                return nil
            }
        } else if !take("*") {
            return atom
        }
        _ = take("?")
        return .repeated(atom, least: least, most: most)
    }

    private mutating func bracketed() -> CharacterClass? {
        var set = CharacterClass(ranges: [], isInverted: take("^"))
        while !take("]") {
            guard rest.first != "[", !rest.starts(with: "&&".unicodeScalars), let first = single() else { return nil }
            if first.ranges.count == 1, first.ranges[0].count == 1, !rest.starts(with: "-]".unicodeScalars), take("-") {
                let low = first.ranges[0].lowerBound
                guard let high = single()?.ranges.first?.upperBound, low <= high else { return nil }
                set.ranges.append(low...high)
            } else {
                set.ranges +=
                    first.isInverted ? (UInt32(0)...0x7F).filter(first.contains).map { $0...$0 } : first.ranges
            }
        }
        return set
    }

    /// A character, or an escape that stands for one or for a class.
    private mutating func single() -> CharacterClass? {
        func only(_ value: UInt32) -> CharacterClass { CharacterClass(ranges: [value...value]) }
        guard let first = rest.popFirst() else { return nil }
        guard first == "\\" else { return only(first.value) }
        if take("p{L}") { return CharacterClass(ranges: [0x41...0x5A, 0x61...0x7A]) }
        if take("p{Lu}") { return CharacterClass(ranges: [0x41...0x5A]) }
        if take("p{Ll}") { return CharacterClass(ranges: [0x61...0x7A]) }
        if take("p{N}") || take("p{Nd}") { return CharacterClass(ranges: [0x30...0x39]) }
        guard let letter = rest.popFirst() else { return nil }
        switch letter {
        case "d", "D": return CharacterClass(ranges: [0x30...0x39], isInverted: letter == "D")
        case "w", "W": return CharacterClass(ranges: Self.word.ranges, isInverted: letter == "W")
        case "s", "S": return CharacterClass(ranges: [0x20...0x20, 0x09...0x0D], isInverted: letter == "S")
        case "n": return only(0x0A)
        case "r": return only(0x0D)
        case "t": return only(0x09)
        case "x", "u":
            let digits = rest.prefix(letter == "x" ? 2 : 4)
            rest = rest.dropFirst(digits.count)
            return UInt32(String(String.UnicodeScalarView(digits)), radix: 16).map(only)
        default: return letter != "_" && Self.word.contains(letter.value) ? nil : only(letter.value)
        }
    }

    private mutating func number() -> Int? {
        let digits = rest.prefix { $0.value &- 0x30 < 10 }
        rest = rest.dropFirst(digits.count)
        return Int(String(String.UnicodeScalarView(digits)))
    }

    private mutating func take(_ text: String) -> Bool {
        guard rest.starts(with: text.unicodeScalars) else { return false }
        rest = rest.dropFirst(text.unicodeScalars.count)
        return true
    }
}
