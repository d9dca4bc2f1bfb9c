import Foundation
import RestGenSchema
import Testing

/// Loads schemas from memory or from a folder.
enum Loading {
    struct NoSuchFile: Error, CustomStringConvertible {
        var description: String { "no such file" }
    }

    static let tests: URL = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath().deletingLastPathComponent()
    static let schemas: URL = tests.deletingLastPathComponent().deletingLastPathComponent().appending(path: "Schemas")
    static let corpus: URL? = ProcessInfo.processInfo.environment["RESTGEN_CORPUS"].map { URL(fileURLWithPath: $0) }

    static func load(bytes: [UInt8], path: String = "schema.yaml", others: [String: [UInt8]] = [:]) -> LoadedSchema {
        SchemaLoader.load(path: path) { name in
            guard let found = name == path ? bytes : others[name] else { throw NoSuchFile() }
            return found
        }
    }

    static func load(_ text: String, path: String = "schema.yaml") -> LoadedSchema {
        load(bytes: Array(text.utf8), path: path)
    }

    static func load(_ path: String, in folder: URL) -> LoadedSchema {
        SchemaLoader.load(path: path) { name in
            guard let data = try? Data(contentsOf: folder.appending(path: name)) else { throw NoSuchFile() }
            return Array(data)
        }
    }

    /// The IR of a schema that must have no diagnostics.
    static func api(_ text: String, sourceLocation: Testing.SourceLocation = #_sourceLocation) throws -> API {
        let loaded = load(text)
        #expect(loaded.diagnostics == [], sourceLocation: sourceLocation)
        return try #require(loaded.api, sourceLocation: sourceLocation)
    }

    static func messages(_ text: String) -> [String] { load(text).diagnostics.map(\.message) }
}

extension API {
    func type(_ name: String) throws -> TypeDeclaration { try #require(types.first { $0.name == name }) }
    func resource(_ name: String) throws -> Resource { try #require(resources.first { $0.name == name }) }
    func fields(_ name: String) throws -> [Field] { try #require(object(type(name).id)).fields }

    func field(_ name: String, of owner: String) throws -> Field {
        try #require(fields(owner).first { $0.name == name })
    }

    func route(_ name: String, of owner: String? = nil) throws -> Route {
        let candidates = try owner.map { try resource($0).routes } ?? routes
        return try #require(candidates.first { $0.name == name })
    }
}

extension Route {
    var line: String { "\(name) \(method.rawValue) \(wire.path)" }
}
