import Foundation
import RestGenJSON
import RestGenSchema

@testable import RestGenEmit

/// Source with `checkFixtures()`, which fails unless the embedded blueprint is whole, and synthesised values of every
/// struct, and each `fixture()` that needs no argument, survive a round trip.
struct FixtureCheck {
    let source: (name: String, text: String)

    init(_ schema: String, function: String = "checkFixtures") throws {
        let api = try load(schema)
        let (names, blueprint) = (SwiftNames(api), SwiftGenerator.blueprint(for: api))
        let synthesizer = Synthesizer(blueprint: blueprint, seed: 7)
        let (seeded, generated) = (try synthesizer.fixtures(), try sources(of: schema).map(\.text).joined())
        var checks: [String] = []
        for type in api.types where api.object(type.id) != nil && !Self.needsUsersSwift(type.id, api) {
            let (name, shape) = (names.types[type.id], api.shape(.named(type.id)))
            let values =
                (1...5).map { synthesizer.value(of: shape, named: type.name, salt: $0) }
                + seeded.filter { api.resources[$0.resource].model == type.id }.map(\.record)
            checks.append("try decode([\(name)].self, \(StringLiteral.quoted(JSONValue.array(values).description)))")
            if generated.contains("extension \(name) {\n    /// A valid") {
                checks.append("try roundTrip(\(name).fixture())")
            }
        }
        let text = """
            import Foundation
            import RestGenRuntime

            private func decode<Value: RESTValue>(_ type: Value.Type, _ text: String) throws {
                try roundTrip(Value(json: Data(text.utf8)))
            }

            private func roundTrip<Value: RESTValue>(_ value: Value) throws {
                if try Value(json: value.jsonData()) == value { return }
                print("this does not survive a round trip:", value)
                exit(1)
            }

            func \(function)() {
                do {
                    \(checks.joined(separator: "\n"))
                    let text = Mirror(reflecting: \(names.types.fixtures).blueprint).children.first?.value as? String
                    let expected = try JSONValue(parsing: \(StringLiteral.quoted(blueprint.json.description)))
                    if try JSONValue(parsing: text ?? "") == expected { return }
                    print("the blueprint differs")
                } catch {
                    print(error)
                }
                exit(1)
            }
            """
        source = (function + ".swift", text)
    }

    private static func needsUsersSwift(_ id: TypeID, _ api: API) -> Bool {
        api.object(id)?.fields.contains { $0.transform?.needsSwift == true } == true
    }
}
