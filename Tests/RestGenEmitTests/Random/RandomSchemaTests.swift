import Foundation
import RestGenEmit
import RestGenSchema
import RestGenTestSupport
import Testing

/// `RESTGEN_SEEDS=50` runs so many programs in place of one.
private let seeds: Range<Int> =
    0..<max(1, ProcessInfo.processInfo.environment["RESTGEN_SEEDS"].flatMap { Int($0) } ?? 1)

@Suite struct RandomSchemaTests {
    private static let schemasInAProgram: Int = 5

    @Test(arguments: seeds) func compileWithoutWarningsAndTheirFixturesRoundTrip(seed: Int) async throws {
        var (files, calls) = ([(name: String, text: String)](), [String]())
        var schemas: [String] = []
        for attempt in 0..<Self.schemasInAProgram * 4 where schemas.count < Self.schemasInAProgram {
            let name = "S\(schemas.count)x"
            let schema = RandomSchema(seed: UInt64(seed * 100 + attempt)).text(name: name, hasPrefix: !schemas.isEmpty)
            guard SchemaLoader.load(path: "schema.yaml", read: { _ in Array(schema.utf8) }).api != nil else { continue }
            schemas.append(schema)
            files += try sources(of: schema) + [FixtureCheck(schema, function: "check" + name).source]
            calls.append("check\(name)()\n")
        }
        try #require(schemas.count == Self.schemasInAProgram, "the loader refuses too many of the schemas")
        let compiler = try SwiftCompiler(sources: files + [("main.swift", calls.joined())])
        try #require(await compiler.build() == "", "\(schemas.joined(separator: "\n"))")
        let outcome = try await compiler.run()
        #expect(outcome.status == 0, "\(outcome.output)\n\(schemas.joined(separator: "\n"))")
    }
}
