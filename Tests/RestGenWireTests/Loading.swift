import RestGenEmit
import RestGenJSON
import RestGenSchema
import Testing

func load(_ yaml: String) throws -> API {
    let loaded = SchemaLoader.load(path: "schema.yaml") { _ in Array(yaml.utf8) }
    return try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
}

func blueprint(of yaml: String) throws -> Blueprint { SwiftGenerator.blueprint(for: try load(yaml)) }

/// The records of each resource, by its name.
func records(of yaml: String, seed: UInt64 = 1) throws -> [String: [JSONValue]] {
    let blueprint = try blueprint(of: yaml)
    let all = try Synthesizer(blueprint: blueprint, seed: seed).fixtures()
    return Dictionary(grouping: all) { blueprint.resources[$0.resource].name }.mapValues { $0.map(\.record) }
}

func diagnostics(of yaml: String) throws -> [String] {
    SwiftGenerator.generate(try load(yaml), options: GeneratorOptions(schemaFileName: "s")).diagnostics.map(
        \.description)
}
