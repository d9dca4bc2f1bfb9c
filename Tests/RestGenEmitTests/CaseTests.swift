import Foundation
import RestGenRuntime
import RestGenTestSupport
import Testing

private let casesFolder: URL = Project.root.appendingPathComponent("Tests/RestGenEmitTests/Cases")
private let caseNames: [String] = Project.entries(of: casesFolder).map(\.lastPathComponent)

/// A case is a folder with `schema.yaml`, the files that it must generate in `expected/`, and perhaps the rows of
/// `roundtrip.json`. Setting `RESTGEN_RECORD` rewrites `expected/`.
@Suite struct CaseTests {
    /// JSON to read as a type. It must be written back as `expect`, or as it was, or throw an error with this word.
    private struct Row: Decodable {
        let type: String
        let json: String
        let expect: String?
        let error: String?
    }

    @Test(arguments: caseNames) func generatesTheExpectedFiles(name: String) throws {
        let expected = casesFolder.appendingPathComponent(name + "/expected")
        let files = try generated(name)
        if ProcessInfo.processInfo.environment["RESTGEN_RECORD"] != nil {
            try? FileManager.default.removeItem(at: expected)
            try FileManager.default.createDirectory(at: expected, withIntermediateDirectories: true)
            for file in files { try Data(file.text.utf8).write(to: expected.appendingPathComponent(file.name)) }
        }
        #expect(files.map(\.name).sorted() == Project.entries(of: expected).map(\.lastPathComponent))
        for file in files {
            let lines = try contents(of: expected.appendingPathComponent(file.name)).components(separatedBy: "\n")
            #expect(Array(file.text.components(separatedBy: "\n").difference(from: lines)) == [], "\(file.name)")
        }
    }

    @Test(arguments: caseNames) func compilesAndRoundTrips(name: String) async throws {
        let rowsFile = casesFolder.appendingPathComponent(name + "/roundtrip.json")
        let hasRows = FileManager.default.fileExists(atPath: rowsFile.path)
        let rows = hasRows ? try JSONDecoder().decode([Row].self, from: Data(contentsOf: rowsFile)) : []
        let check = try FixtureCheck(contents(of: casesFolder.appendingPathComponent(name + "/schema.yaml")))
        let main = Self.driver(rows) + "checkFixtures()\n"
        let compiler = try SwiftCompiler(sources: generated(name) + [("main.swift", main), check.source])
        try #require(await compiler.build() == "")
        let outcome = try await compiler.run(rows.map(\.json))
        let lines = outcome.output.split(separator: "\n").map(String.init)
        try #require(outcome.status == 0 && lines.count == rows.count, "\(outcome.output)")
        for (row, line) in zip(rows, lines) {
            if let word = row.error {
                #expect(line.hasPrefix("error: ") && line.contains(word), "\(row.json)")
            } else {
                let written = try #require(try? JSONValue(parsing: line), "\(row.json) gave \(line)")
                #expect(Self.normalized(written) == Self.normalized(try JSONValue(parsing: row.expect ?? row.json)))
            }
        }
    }

    @Test(arguments: ["blog", "defaults", "hostile-routes", "recursion", "shadowing-types", "transformers"])
    func compilesWithMainActorAsTheDefault(name: String) async throws {
        #expect(try await SwiftCompiler(sources: generated(name)).check(flags: xcodeDefaults) == "")
    }

    @Test func modelsDecodeOffTheMainActor() async throws {
        let use = """
            import Foundation
            import RestGenRuntime

            @concurrent nonisolated func read(_ data: Data) async throws -> Set<Person> {
                _ = try await BlogClient().posts.list(Post.Query(status: .draft, sort: .ascending(.title)))
                return [try Person(json: data, recipe: .legacy), try JSONDecoder().decode(Person.self, from: data)]
            }
            """
        #expect(
            try await SwiftCompiler(sources: generated("blog") + [("Use.swift", use)]).check(flags: xcodeDefaults) == ""
        )
    }

    @Test func aRuntimeThatIsTooOldIsNamedByTheError() async throws {
        let future = try generated("dates").map {
            ($0.name, $0.text.replacingOccurrences(of: "WithFormat2", with: "WithFormat999"))
        }
        #expect(try await SwiftCompiler(sources: future).check().contains("NeedsRestGenRuntimeWithFormat999"))
    }

    @Test func staleSourcesAreToldToRegenerate() async throws {
        let stale = try generated("dates").map {
            ($0.name, $0.text.replacingOccurrences(of: "WithFormat2", with: "WithFormat1"))
        }
        #expect(try await SwiftCompiler(sources: stale).check().contains("regenerate"))
    }

    private func generated(_ name: String) throws -> [(name: String, text: String)] {
        try sources(of: contents(of: casesFolder.appendingPathComponent(name + "/schema.yaml")))
    }

    /// A program that prints each argument as it is written back, once `Codable` has agreed on its value.
    private static func driver(_ rows: [Row]) -> String {
        """
        import Foundation
        import RestGenRuntime

        func show<Value: RESTValue & Codable>(_ type: Value.Type, _ argument: Int) {
            do {
                let json = Data(CommandLine.arguments[argument].utf8)
                let value = try Value(json: json)
                let copies = try [json, JSONEncoder().encode(value)].map { try JSONDecoder().decode(type, from: $0) }
                print(copies == [value, value] ? String(decoding: try value.jsonData(), as: UTF8.self) : "Codable differs")
            } catch {
                print("error: \\(error)".split(separator: "\\n").joined(separator: " "))
            }
        }

        """ + rows.enumerated().map { "show(\($1.type).self, \($0 + 1))\n" }.joined()
    }

    /// Without null members, and with times cut to the millisecond.
    private static func normalized(_ value: JSONValue) -> JSONValue {
        switch value {
        case .array(let items): .array(items.map(normalized))
        case .object(let members):
            .object(JSONObject(members.filter { !$0.value.isNull }.map { ($0.key, normalized($0.value)) }))
        case .string(let text): Timestamp(text).map { "\($0.day) \($0.secondOfDay) \($0.microsecond / 1000)" } ?? value
        default: value
        }
    }
}
