/// Reads the structure of a regular expression: alternatives, groups, repeats and anchors.
struct PatternParser {
    typealias Node = TextPattern.Node
    typealias SyntaxError = TextPattern.SyntaxError

    private static let depthLimit: Int = 32
    private static let anchors: [Character: TextPattern.Anchor] = [
        "A": .start, "G": .start, "z": .end, "Z": .endOfLastLine, "b": .boundary, "B": .noBoundary,
    ]

    var rest: ArraySlice<Character>
    /// The letters of the options that are on, as in `(?i)`.
    private(set) var options: Set<Character> = []
    private(set) var referencedGroups: Set<Int> = []
    private var groupCount: Int = 0
    private var groupNumbers: [String: Int] = [:]

    init(_ text: String) { rest = text.flatMap { $0 == "\r\n" ? ["\r", "\n"] : [$0] }[...] }

    mutating func whole() throws(SyntaxError) -> Node {
        let root = try choice(depth: 0)
        guard rest.isEmpty else { throw SyntaxError(description: "a ')' has no '('") }
        if let missing = referencedGroups.max(), missing > groupCount {
            throw SyntaxError(description: "there is no group \(missing)")
        }
        return root
    }

    private mutating func choice(depth: Int) throws(SyntaxError) -> Node {
        try check(depth: depth)
        var branches: [Node] = []
        repeat {
            var nodes: [Node] = []
            while let next = nextAfterComments(), next != "|", next != ")" {
                nodes.append(try repeated(try atom(depth: depth)))
            }
            branches.append(.sequence(nodes))
        } while take("|")
        return branches.count == 1 ? branches[0] : .choice(branches)
    }

    private mutating func atom(depth: Int) throws(SyntaxError) -> Node {
        if take("(") { return try group(depth: depth + 1) }
        if take("[") { return .characters(try bracketed(depth: depth + 1)) }
        if take("^") { return .anchor(options.contains("m") ? .lineStart : .start) }
        if take("$") { return .anchor(options.contains("m") ? .lineEnd : .end) }
        if take(".") { return .characters(options.contains("s") ? .any : CharacterClass.newline.inverted) }
        if try counts() != nil { throw SyntaxError(description: "a repeat has nothing before it") }
        if rest.first == "\\", let node = try escape() { return node }
        if let named = try namedClass() { return .characters(named) }
        return .characters(cased(CharacterClass(try literal())))
    }

    /// An escape that is not one character or class.
    private mutating func escape() throws(SyntaxError) -> Node? {
        guard let letter = rest.dropFirst().first else { return nil }
        if let anchor = Self.anchors[letter] {
            rest.removeFirst(2)
            return .anchor(anchor)
        }
        if letter != "0", letter.isASCII, letter.isNumber {
            rest.removeFirst()
            return reference(to: number() ?? .max)
        }
        if take("\\k<") { return try reference(named: try text(until: ">")) }
        if take("\\Q") { return .sequence(quoted().map(Node.characters)) }
        guard take("\\R") else { return nil }
        let pair = Node.sequence([.characters(CharacterClass("\r")), .characters(CharacterClass("\n"))])
        return .atomic(.choice([pair, .characters(.newline)]))
    }

    private mutating func group(depth: Int) throws(SyntaxError) -> Node {
        if take("?P=") { return try reference(named: try text(until: ")")) }
        let outerOptions = options
        var wrap: (Node) -> Node = { $0 }
        if let mark = ["?=", "?!", "?<=", "?<!"].first(where: { take($0) }) {
            wrap = { .look($0, isBehind: mark.count == 3, isWanted: mark.last == "=") }
        } else if take("?>") {
            wrap = Node.atomic
        } else if let mark = ["?<", "?P<", "?'"].first(where: { take($0) }) ?? (rest.first == "?" ? nil : "") {
            groupCount += 1
            let number = groupCount
            if !mark.isEmpty { groupNumbers[try text(until: mark == "?'" ? "'" : ">")] = number }
            wrap = { .group($0, number: number) }
        } else {
            rest.removeFirst()
            readOptions()
            if take(")") { return .sequence([]) }
            guard take(":") else {
                throw SyntaxError(description: "'(?\(String(rest.prefix(1)))' is no kind of group or option")
            }
        }
        let inner = try choice(depth: depth)
        guard take(")") else { throw SyntaxError(description: "expected ')'") }
        options = outerOptions
        return wrap(inner)
    }

    private mutating func readOptions() {
        var isOn = true
        while let letter = rest.first, "imsx-".contains(letter) {
            rest.removeFirst()
            if letter == "-" { isOn = false } else if isOn { options.insert(letter) } else { options.remove(letter) }
        }
    }

    private mutating func reference(named name: String) throws(SyntaxError) -> Node {
        guard let number = groupNumbers[name] else { throw SyntaxError(description: "there is no group '\(name)'") }
        return reference(to: number)
    }

    private mutating func reference(to number: Int) -> Node {
        referencedGroups.insert(number)
        return .reference(number, ignoresCase: options.contains("i"))
    }

    private mutating func repeated(_ atom: Node) throws(SyntaxError) -> Node {
        guard nextAfterComments() != nil, let (least, most) = try counts() else { return atom }
        let isLazy = take("?")
        let node = Node.repeated(atom, least: least, most: most, isLazy: isLazy)
        return !isLazy && take("+") ? .atomic(node) : node
    }

    /// Nil if no repeat is next. A brace that starts no count is a plain character.
    private mutating func counts() throws(SyntaxError) -> (least: Int, most: Int?)? {
        if take("*") { return (0, nil) }
        if take("+") { return (1, nil) }
        if take("?") { return (0, 1) }
        let start = rest
        guard take("{") else { return nil }
        let least = count()
        let most = take(",") ? count() : least
        guard least != nil || most != nil, take("}") else {
            rest = start
            return nil
        }
        guard least ?? 0 <= most ?? .max else { throw SyntaxError(description: "a count's bounds are out of order") }
        return (least ?? 0, most)
    }

    private mutating func count() -> Int? {
        rest = rest.drop { $0 == " " }
        defer { rest = rest.drop { $0 == " " } }
        return number()
    }

    /// No text is as long as the number at which this stops counting.
    private mutating func number() -> Int? {
        let digits = rest.prefix { $0.isASCII && $0.isNumber }
        rest.removeFirst(digits.count)
        return digits.isEmpty ? nil : min(Int(String(digits)) ?? .max, 1 << 30)
    }

    private mutating func nextAfterComments() -> Character? {
        while let next = rest.first {
            if take("(?#") {
                rest = rest.drop { $0 != ")" }.dropFirst()
            } else if options.contains("x"), next == "#" || next.isWhitespace {
                rest = next == "#" ? rest.drop { !$0.isNewline } : rest.dropFirst()
            } else {
                return next
            }
        }
        return nil
    }

    func check(depth: Int) throws(SyntaxError) {
        guard depth > Self.depthLimit else { return }
        throw SyntaxError(description: "its groups nest more than \(Self.depthLimit) deep")
    }

    mutating func text(until closer: Character) throws(SyntaxError) -> String {
        guard let end = rest.firstIndex(of: closer) else { throw SyntaxError(description: "expected '\(closer)'") }
        defer { rest = rest[(end + 1)...] }
        return String(rest[..<end])
    }

    mutating func take(_ text: String) -> Bool {
        guard rest.first == text.first, rest.starts(with: text) else { return false }
        rest.removeFirst(text.count)
        return true
    }
}
