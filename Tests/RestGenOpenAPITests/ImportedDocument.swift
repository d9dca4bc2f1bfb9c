import RestGenSchema
import Testing

@testable import RestGenOpenAPI

/// A document, imported and resolved.
struct ImportedDocument {
    let loaded: LoadedSchema
    let schema: Node?
    let notes: [String]

    init(bytes: [UInt8], path: String = "openapi.yaml", only: [String] = []) {
        let result = DocumentLoader.load(path: path, options: ImportOptions(only: only)) { _ in bytes }
        (loaded, schema) = (result.schema, result.imported?.schema)
        notes = result.schema.api.flatMap { result.imported?.summary.notes(for: $0) }?.map(\.message) ?? []
    }

    /// `yaml` is all that follows the version and the title.
    init(_ yaml: String, version: String = "openapi: 3.0.3", only: [String] = []) {
        self.init(bytes: Array("\(version)\ninfo: {title: Shop API}\n\(yaml)".utf8), only: only)
    }

    var api: API {
        get throws { try #require(loaded.api, "\(loaded.render(loaded.diagnostics))") }
    }

    var messages: [String] { loaded.diagnostics.map { "\($0.location.line): \($0.message)" } }

    func route(_ name: String) throws -> Route { try #require(try api.allRoutes.first { $0.name == name }) }

    /// Each parameter's wire name and type, and its style unless that repeats.
    func query(of name: String) throws -> [String] {
        let api = try api
        return try route(name).query.map {
            "\($0.wireName) \(api.spelling(of: $0.type))" + ($0.style == .repeat ? "" : " \($0.style.rawValue)")
        }
    }

    /// The wire keys that a route's body can hold, or nil if it is not an object.
    func sentFields(of route: Route) throws -> [Field]? {
        let api = try api
        switch route.body?.content {
        case .draft(let id): return api.object(id)?.fields.filter(\.isOnDraft)
        case .patch(let id): return api.object(id)?.fields.filter(\.isOnPatch)
        case .value(let type):
            guard case .named(let id) = api.resolved(type).unwrapped else { return nil }
            return api.object(id)?.fields.filter(\.isOnModel)
        case nil: return nil
        }
    }
}
