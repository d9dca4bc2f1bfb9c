import Foundation
import RestGenSchema
import RestGenTestSupport
import Testing

@testable import RestGenWire

/// Compares verdicts with Swift's `Regex`, on texts that are short enough for it.
@Suite struct PatternOracleTests {
    private static let letters: [Character] = Array("aabbcAB1 _-.\néÉλ٣😀")
    private static let atoms: [String] = [
        "a", "a", "b", "c", "A", "é", "-", ".", #"\."#, #"\n"#, #"\d"#, #"\D"#, #"\w"#, #"\W"#, #"\s"#, #"\S"#, "[ab]",
        "[^a]", "[a-c1]", #"[^\s\d]"#, #"[\w.-]"#, "[à-ÿ]", #"\p{L}"#, #"\p{Lu}"#, #"[\p{N}_]"#, "[a-z&&[^b]]", "😀",
    ]
    private static let repeats: [String] = ["*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}", "{2,}", "{0,2}?"]

    @Test(arguments: 1...4 as ClosedRange<UInt64>) func randomPatternsAgree(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        var verdicts: [Bool] = []
        for _ in 0..<400 {
            let source = ["", "", "(?i)", "(?s)"].randomElement(using: &random).map { $0 + pattern(&random) } ?? ""
            let texts = (0..<12).map {
                String((0..<$0 / 2).compactMap { _ in Self.letters.randomElement(using: &random) })
            }
            verdicts += try compare(source, on: texts)
        }
        #expect((0.2...0.8).contains(Double(verdicts.count { $0 }) / Double(verdicts.count)))
    }

    @Test(.enabled(if: Project.corpus != nil)) func thePatternsOfRealDocumentsAgree() throws {
        let corpus = try #require(Project.corpus)
        let folders = ["openapi", "openapi-apps"].map { corpus.appending(path: $0) }
        var sources: Set<String> = []
        for file in (folders + [Project.root.appending(path: "Schemas")]).flatMap(Project.entries) {
            let reader = DocumentReader(reporter: Reporter()) { Array(try Data(contentsOf: URL(filePath: $0))) }
            var open = [try #require(reader.document(at: file.path))]
            while let node = open.popLast() {
                if node["type"] != nil, let source = node["pattern"]?.text { sources.insert(source) }
                open += node.items ?? node.entries?.map(\.value) ?? []
            }
        }
        #expect(sources.count > 80)
        var random = SeededGenerator(seed: 1)
        for source in sources.sorted() {
            let pattern = try TextPattern(source)
            let request = SampleRequest(owner: "", name: "", seed: 1, salt: 1, constraints: Constraints())
            let sample = try #require(pattern.sample(for: request), "\(source)")
            let changed = (0..<20).map { round in
                var characters = Array(sample)
                let index = Int.random(in: 0...characters.count, using: &random)
                let replaced = index..<min(index + round % 2, characters.count)
                characters.replaceSubrange(replaced, with: Self.letters.shuffled(using: &random).prefix(round % 3))
                return String(characters)
            }
            if (try? Regex(source)) != nil { #expect(try compare(source, on: [sample] + changed).first == true) }
        }
    }

    private func compare(_ source: String, on texts: [String]) throws -> [Bool] {
        let (ours, theirs) = (try TextPattern(source), try Regex(source).wordBoundaryKind(.simple))
        return try texts.map { text in
            let expected = try theirs.firstMatch(in: text) != nil
            #expect(ours.matches(text) == expected, "\(source) on \(text.debugDescription)")
            return expected
        }
    }

    private func pattern(_ random: inout SeededGenerator, depth: Int = 0) -> String {
        func pick(_ choices: [String]) -> String { choices.randomElement(using: &random) ?? "" }
        return (0..<Int.random(in: 1...3, using: &random)).map { _ in
            switch Int.random(in: depth < 2 ? 0..<10 : 4..<10, using: &random) {
            case 0: pick(["(?=", "(?!", "(?>"]) + pattern(&random, depth: depth + 1) + ")"
            case 1: "(" + pattern(&random, depth: depth + 1) + ")" + pick(Self.repeats)
            case 2, 3:
                "(?:" + pattern(&random, depth: depth + 1) + "|" + pattern(&random, depth: depth + 1) + ")"
                    + pick(["", "", "*", "+", "?"])
            case 4: pick(["^", "$", #"(?:\b(?=.))"#])
            case 5, 6: pick(Self.atoms) + pick(Self.repeats)
            default: pick(Self.atoms)
            }
        }.joined()
    }
}
