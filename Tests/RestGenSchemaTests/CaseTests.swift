import Foundation
import RestGenSchema
import Testing

/// Each folder of Cases holds a schema.yaml and, unless it loads cleanly, exactly its diagnostics.txt.
struct CaseTests {
    static let folder: URL = Loading.tests.appending(path: "Cases")
    static let names: [String] = ((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? [])
        .filter { !$0.hasPrefix(".") }.sorted()

    @Test func casesAreFound() { #expect(Self.names.contains("several-errors")) }

    @Test(arguments: names) func diagnosticsAreExactlyThoseExpected(name: String) {
        let folder = Self.folder.appending(path: name)
        let expected = (try? String(contentsOf: folder.appending(path: "diagnostics.txt"), encoding: .utf8)) ?? ""
        let loaded = Loading.load("schema.yaml", in: folder)
        #expect(loaded.diagnostics.map(\.description) == expected.split(separator: "\n").map(String.init))
        #expect((loaded.api == nil) == expected.contains(": error: "))
    }

    @Test func eachIncludedFileIsReadOnce() {
        let loaded = Loading.load("schema.yaml", in: Self.folder.appending(path: "include-cycle-and-diamond"))
        #expect(loaded.inputs == ["schema.yaml", "parts/left.yaml", "parts/right.yaml", "parts/bottom.json"])
        #expect(loaded.api?.types.map(\.name) == ["Top", "Left", "Right", "Bottom"])
    }

    /// Swaps words between the cases, which gives schemas that mostly parse and are wrong in unforeseen ways.
    @Test func mutatedSchemasGiveAnAPIOrAnErrorButNeverAFaultyAPI() throws {
        let files =
            Self.names.map { Self.folder.appending(path: "\($0)/schema.yaml") }
            + ["blog", "realworld", "jsonplaceholder"].map { Loading.schemas.appending(path: "\($0).yaml") }
        let texts = try files.map { try String(contentsOf: $0, encoding: .utf8) }
        let pieces = texts.map { $0.matches(of: /[\w?<>\/.]+|[^\w?<>\/.]+/).map { String($0.output) } }
        let isWord: (String) -> Bool = { $0.first?.isLetter == true || $0.first?.isNumber == true }
        let words = pieces.joined().filter(isWord) + ["null", "[]", "{}", "''", "-1", "[int]", "{fields: {}}", "1e999"]
        let rounds = ProcessInfo.processInfo.environment["RESTGEN_MUTATIONS"].flatMap(Int.init) ?? 600
        var state: UInt64 = 1
        func random(below limit: Int) -> Int {
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            return Int(state >> 33) % limit
        }
        for _ in 0..<rounds {
            var mutant = pieces[random(below: pieces.count)]
            let places = mutant.indices.filter { isWord(mutant[$0]) }
            guard !places.isEmpty else { continue }
            for _ in 0...random(below: 3) {
                let own = mutant[places[random(below: places.count)]]
                mutant[places[random(below: places.count)]] =
                    random(below: 2) == 0 ? own : words[random(below: words.count)]
            }
            let loaded = Loading.load(mutant.joined())
            #expect((loaded.api == nil) == loaded.diagnostics.contains { $0.severity == .error })
            #expect(loaded.render(loaded.diagnostics).isEmpty == loaded.diagnostics.isEmpty)
            guard let api = loaded.api else { continue }
            var used = api.allRoutes.flatMap { $0.query.map(\.type) + $0.pathParameters.map(\.type) }
            used += api.allRoutes.compactMap(\.result?.type) + api.resources.compactMap(\.key?.type)
            used += api.types.flatMap { [.named($0.id)] + (api.object($0.id)?.fields.map(\.type) ?? []) }
            #expect(!used.contains { api.resolved($0).innermost == .custom("") }, "\(mutant.joined())")
            #expect(!api.allRoutes.contains { $0.path.parts.isEmpty }, "\(mutant.joined())")
        }
    }
}
