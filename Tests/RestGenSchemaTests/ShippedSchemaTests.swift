import Foundation
import RestGenJSON
import RestGenSchema
import Testing

struct ShippedSchemaTests {
    @Test(arguments: ["blog", "django", "fastapi", "github", "jsonplaceholder", "laravel", "rails", "realworld"])
    func loadsWithoutDiagnostics(name: String) {
        let loaded = Loading.load("\(name).yaml", in: Loading.schemas)
        #expect(loaded.diagnostics == [])
        #expect(loaded.api?.resources.isEmpty == false)
    }

    /// A fixture may have no undeclared key, so this shows that the schema has every field.
    @Test(.enabled(if: Loading.corpus != nil)) func everyJSONPlaceholderRecordIsAValidFixture() throws {
        let file = try #require(Loading.corpus).appending(path: "payloads/jsonplaceholder.json")
        let collections = try #require(JSONValue(parsing: String(contentsOf: file, encoding: .utf8)).object)
        var schema = try String(contentsOf: Loading.schemas.appending(path: "jsonplaceholder.yaml"), encoding: .utf8)
        var files: [String: [UInt8]] = [:]
        for (name, records) in collections {
            let heading = "\n  \(Words.capitalized(Inflector.singular(name))):\n"
            schema = schema.replacing(heading, with: heading + "    fixtures: \(name).json\n")
            files["\(name).json"] = Array(records.description.utf8)
        }
        let loaded = Loading.load(bytes: Array(schema.utf8), others: files)
        #expect(loaded.diagnostics == [])
        let counts = loaded.api?.resources.map {
            if case .records(let records)? = $0.fixtures { records.count } else { 0 }
        }
        #expect(counts?.reduce(0, +) == 5910)
    }
}
