import RestGenEmit
import RestGenJSON
import RestGenSchema
import Testing

/// Schemas whose parts depend on each other in long chains, written in the least helpful order.
@Suite struct ChainTests {
    private func generated(_ yaml: String) throws -> String {
        let output = SwiftGenerator.generate(try load(yaml), options: GeneratorOptions(schemaFileName: "s"))
        #expect(output.diagnostics == [])
        return output.files.map(\.text).joined()
    }

    @Test func everyAncestorGetsARecordBeforeItsChild() throws {
        let links = (0..<200).map { "  R\($0): {belongsTo: {up: R\($0 + 1)}, fixtures: \($0 == 0 ? 2 : 0)}\n" }
        let blueprint = try blueprint(of: "resources:\n" + links.joined() + "  R200: {}\n")
        let fixtures = try Synthesizer(blueprint: blueprint, seed: 1).fixtures()
        #expect(fixtures.map(\.resource) == Array((0...200).reversed()) + [0])
        #expect(fixtures.dropFirst().allSatisfy { $0.record["upId"] == 1 })
    }

    @Test func eachTypeOfAChainGetsADefaultFixture() throws {
        let links = (1...100).map { "  T\($0): {fields: {inner: T\($0 - 1)}}\n" }
        let text = try generated(
            "types:\n  T0: {fields: {a: int}}\n" + links.joined() + "resources:\n  R: {fields: {inner: T100}}\n")
        #expect((0...100).allSatisfy { text.contains("inner: T\($0) = .fixture()") })
    }

    /// Written out, the outermost default would have 2⁴⁰ parts.
    @Test func defaultsThatHoldDefaultsAreCheckedOnceEach() throws {
        let links = (1...40).map { number in
            let field = "{type: T\(number - 1), default: {}}"
            return "  T\(number): {fields: {left: \(field), right: \(field)}}\n"
        }
        #expect(try generated("types:\n  T0: {fields: {a: int?}}\n" + links.joined()).contains("right: T39 = T39()"))
    }
}
