/// The regular expression of a `pattern`.
///
/// Swift's `Regex` can take years over a near miss, as `^(\w+\s?)+$` does over a name that ends in a full stop.
package struct TextPattern: Sendable {
    package struct SyntaxError: Error, CustomStringConvertible {
        package let description: String
    }

    indirect enum Node: Sendable {
        case characters(CharacterClass)
        case sequence([Node])
        case choice([Node])
        case repeated(Node, least: Int, most: Int?, isLazy: Bool)
        case group(Node, number: Int)
        case reference(Int, ignoresCase: Bool)
        /// Keeps its first match, as a possessive repeat does.
        case atomic(Node)
        case look(Node, isBehind: Bool, isWanted: Bool)
        case anchor(Anchor)
    }

    enum Anchor: Sendable {
        case start, end, endOfLastLine, lineStart, lineEnd, boundary, noBoundary
    }

    package let source: String
    let root: Node
    /// The groups that back references name.
    let referencedGroups: Set<Int>

    package init(_ source: String) throws(SyntaxError) {
        var parser = PatternParser(source)
        root = try parser.whole()
        (self.source, referencedGroups) = (source, parser.referencedGroups)
    }

    /// Whether the pattern matches somewhere in the text; nil if it takes too many steps to tell.
    package func matches(_ text: String) -> Bool? {
        var steps = 1_000_000 + 1000 * min(text.utf8.count, 200_000)
        return matches(text, within: &steps)
    }

    func matches(_ text: String, within steps: inout Int) -> Bool? {
        let subject = PatternSubject(text)
        guard let program = PatternProgram(self, textLength: subject.codes.count) else { return nil }
        var search = PatternSearch(program, in: subject, steps: steps - subject.codes.count - program.size)
        let isFound = search.end(from: 0, at: 0, isNested: false) != nil
        steps = search.steps
        return steps > 0 ? isFound : nil
    }
}
