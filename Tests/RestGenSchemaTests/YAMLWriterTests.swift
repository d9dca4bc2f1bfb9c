import RestGenJSON
import RestGenSchema
import RestGenTestSupport
import Testing

struct YAMLWriterTests {
    private static let pieces: [String] =
        [
            " ", "\n", "\n", "\t", "\r", "\0", "\u{7F}", "\u{85}", "\u{A0}", "\u{2028}", "\u{FEFF}", "\u{FFFF}",
            "\u{301}",
        ]
        + "a b word é 😀 - -- --- ... ? : , [ ] { } # & * ! | > ' \" % @ ` \\ ~ null true no on 0 1 010 1e3 .5 + . << ="
        .split(separator: " ").map(String.init) + ["2024-01-02", String(repeating: "k", count: 1100)]

    private func read(_ text: String) throws -> Node {
        let reporter = Reporter()
        let node = DocumentReader(reporter: reporter) { _ in Array(text.utf8) }.document(at: "a.yaml")
        #expect(reporter.diagnostics.isEmpty, "\(text)")
        return try #require(node)
    }

    private func randomText(_ random: inout SeededGenerator) -> String {
        (0..<Int.random(in: 0...4, using: &random)).compactMap { _ in Self.pieces.randomElement(using: &random) }
            .joined()
    }

    private func randomNode(depth: Int, _ random: inout SeededGenerator) -> Node {
        let place = SourceLocation(file: "")
        let count = Int.random(in: 0...4, using: &random)
        switch Int.random(in: 0...(depth == 0 ? 0 : 2), using: &random) {
        case 0: return Node(.scalar(randomText(&random), isPlain: .random(using: &random)), at: place)
        case 1: return Node(.sequence((0..<count).map { _ in randomNode(depth: depth - 1, &random) }), at: place)
        default:
            var seen: Set<String> = []
            let entries = (0..<count).map { _ in
                Node.Entry(
                    key: randomText(&random), isKeyPlain: .random(using: &random), location: place,
                    value: randomNode(depth: depth - 1, &random))
            }
            return Node(.mapping(entries.filter { seen.insert($0.key).inserted }), at: place)
        }
    }

    private func texts(_ node: Node) -> [[UInt8]] {
        node.entries?.flatMap { [Array($0.key.utf8)] + texts($0.value) } ?? node.items?.flatMap(texts)
            ?? [Array((node.text ?? "").utf8)]
    }

    @Test func anyTreeReadsBack() throws {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<1500 {
            let node = randomNode(depth: 4, &random)
            let text = YAMLWriter.text(of: node)
            let copy = try read(text)
            try #require(texts(copy) == texts(node) && copy.json == node.json, "\(text)")
            try #require(try read(YAMLWriter.text(of: node.json)).json == node.json, "\(text)")
        }
    }

    @Test(arguments: ["no", "On", "y", "010", "1e3", "0x1F", "1_000", "1:30", "2024-01-02", "<<", "=", "-.inf", "a?"])
    func quotesWhatOtherReadersRetypeOrRefuse(text: String) {
        #expect(YAMLWriter.text(of: ["a": [.string(text)]] as JSONValue) == "a: [\"\(text)\"]\n")
    }

    @Test func spellsExponentsForOlderReaders() throws {
        #expect(YAMLWriter.text(of: JSONValue.number(try #require(JSONNumber(text: "1E3")))) == "1.0e+3\n")
    }

    @Test func keepsATidySchemaAsItIs() throws {
        let text = """
            api:
              name: Blog
              baseURL: https://example.com/v1

            resources:
              Person:
                doc: |-
                  One line.

                  Another.
                fields:
                  city: string?
                  code: {type: "string?", pattern: '[a-z]\\d'}
                filters: [city]

              Post:
                fixtures:
                  - {id: 1, tags: [a, b]}

            """
        #expect(YAMLWriter.text(of: try read(text)) == text)
    }
}
