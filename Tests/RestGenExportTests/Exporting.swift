import Foundation
import RestGenExport
import RestGenJSON
import RestGenSchema
import RestGenTestSupport
import Testing

extension API {
    /// The project's own schemas, and the one that has the rest of the language.
    static let samples: [String] =
        Project.entries(of: Project.root.appending(path: "Schemas")).filter { $0.pathExtension == "yaml" }
        .map { "Schemas/" + $0.lastPathComponent } + ["Tests/Conformance/shapes.yaml"]

    init(yaml: String) throws {
        let loaded = SchemaLoader.load(path: "schema.yaml") { _ in Array(yaml.utf8) }
        self = try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
    }

    init(file: String) throws {
        try self.init(yaml: String(contentsOf: Project.root.appending(path: file), encoding: .utf8))
    }

    var exported: JSONValue { OpenAPIExport(self).document }
}

extension JSONValue {
    /// The value below these keys; null if there is none.
    func at(_ keys: String...) -> JSONValue { keys.reduce(self) { $0[$1] ?? .null } }

    func schema(_ name: String) -> JSONValue { at("components", "schemas", name) }

    /// The operation for `METHOD /path`.
    func operation(_ line: String) -> JSONValue {
        let words = line.split(separator: " ").map(String.init)
        return at("paths", words[1], words[0].lowercased())
    }

    var keys: [String] { object?.keys ?? [] }

    /// Of an operation, its own parameters by name.
    var parameters: JSONValue {
        .object(
            JSONObject((self["parameters"]?.array ?? []).compactMap { item in item["name"]?.string.map { ($0, item) } })
        )
    }
}
