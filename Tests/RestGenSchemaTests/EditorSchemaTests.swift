import Foundation
import RestGenJSON
import Testing

@testable import RestGenSchema

/// Holds Schemas/restgen.schema.json to what the parser accepts.
struct EditorSchemaTests {
    let root: JSONValue

    init() throws {
        root = try JSONValue(
            parsing: String(contentsOf: Loading.schemas.appending(path: "restgen.schema.json"), encoding: .utf8))
    }

    @Test(arguments: Vocabulary.allCases.map(\.rawValue)) func keysAreTheParsers(name: String) throws {
        let definition = try #require(name == "document" ? root : root["$defs"]?[name])
        let keys = definition["properties"]?.object?.keys.filter { $0 != "$schema" }
        #expect(keys?.sorted() == Vocabulary(rawValue: name)?.keys.sorted())
        #expect(definition["additionalProperties"] == false)
    }

    @Test func wordsAreTheParsers() throws {
        func all<Choice: CaseIterable & RawRepresentable<String>>(_: Choice.Type) -> [String] {
            Choice.allCases.map(\.rawValue)
        }
        let places: [(path: String, words: [String])] = [
            (#"key\.keys.enum"#, all(KeyStyle.self)),
            (#"key\.update.enum"#, all(ConventionReader.UpdateMethod.self)),
            (#"key\.encoding.enum"#, all(Blueprint.Body.Encoding.self)),
            ("action.enum", all(Action.self)),
            ("authWord.enum", all(ConventionReader.AuthWord.self)),
            ("paginationStyle.enum", ["none"] + all(Pagination.Style.self)),
            ("api.properties.style.enum", all(ServerStyle.self)),
            ("api.properties.forms.enum", all(FormDialect.self)),
            ("api.properties.access.enum", all(API.Access.self)),
            ("field.properties.only.enum", all(Blueprint.Field.Only.self)),
            ("parameter.properties.style.enum", all(ListStyle.self)),
            ("belongsTo.properties.onDelete.enum", all(Blueprint.Parent.OnDelete.self)),
            ("route.properties.cachePolicy.enum", all(Route.CachePolicy.self)),
            ("typeName.anyOf[0].examples", all(ScalarType.self)),
            ("transformerName.examples", Codec.named.map(\.name)),
        ]
        for (path, words) in places {
            let listed = root["$defs"]?[try JSONPath(parsing: path)]
            #expect(listed?.array?.compactMap(\.string) == words, "\(path)")
        }
    }

    @Test func everyReferenceHasATarget() {
        let names = root.description.matches(of: /"#\/\$defs\/([^"]+)"/).map { String($0.output.1) }
        #expect(Set(names) == Set(root["$defs"]?.object?.keys ?? ["$defs"]))
    }

    @Test func theReferenceMentionsEveryKey() throws {
        let page = Loading.schemas.deletingLastPathComponent().appending(path: "docs/schema.md")
        let code = try String(contentsOf: page, encoding: .utf8).split(separator: "`", omittingEmptySubsequences: false)
            .enumerated().filter { !$0.offset.isMultiple(of: 2) }.map(\.element)
        let words = Set(code.flatMap { $0.split { !$0.isLetter } }.map(String.init))
        #expect(Set(Vocabulary.allCases.flatMap(\.keys)).subtracting(words) == [])
    }
}
