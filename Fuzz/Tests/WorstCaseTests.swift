import Foundation
import RestGenEmit
import RestGenMock
import RestGenSchema
import Testing

/// Small inputs that would take longer than anyone waits, if their work were not bounded.
@Suite struct WorstCaseTests {
    private static let schema: String = """
        types:
          Tree: {oneOf: {a: {fields: {inner: Tree?, a: int}}, b: {fields: {inner: Tree?, b: int}}}}
        resources:
          Thing: {fields: {tree: Tree?, slug: {type: string?, pattern: "^([a-z]+-?)+$"}}}
        """

    @Test(arguments: [(["b": 1], 201), (["b": "x"], 422)] as [(JSONValue, Int)])
    func unionsInsideUnions(leaf: JSONValue, expected: Int) throws {
        let tree = (0..<60).reduce(leaf) { inner, _ in ["inner": inner, "a": 1, "b": 1] }
        #expect(try status(of: ["tree": tree]) == expected)
    }

    @Test(arguments: [("-b", 201), ("1", 422), ("é", 422)]) func aRepeatedGroup(ending: String, expected: Int) throws {
        #expect(try status(of: ["slug": .string(String(repeating: "a", count: 60) + ending)]) == expected)
    }

    @Test(arguments: [#"{type: string, pattern: '(?=x)(\w{90}){90}'}"#, "{type: list<Long>, minLength: 99999}"])
    func constraintsThatCannotBeMetAreAWarning(field: String) throws {
        let schema = "types: {A: {fields: {a: \(field)}}, Long: {fields: {a: {type: string, minLength: 99999}}}}"
        let api = try #require(Pipeline.load(Data(schema.utf8)).schema.api)
        #expect(SwiftGenerator.notes(for: api).filter { $0.severity == .warning }.count == 1)
    }

    private func status(of body: JSONValue) throws -> Int? {
        let api = try #require(SchemaLoader.load(path: "schema.yaml") { _ in Array(Self.schema.utf8) }.api)
        let mock = try MockServer(blueprint: SwiftGenerator.blueprint(for: api))
        let request = MockRequest(method: .post, target: "/things", body: try body.jsonData())
        guard case .reply(let response)? = mock.immediateOutcome(for: request) else { return nil }
        return response.status
    }
}
