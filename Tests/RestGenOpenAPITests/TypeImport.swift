import Foundation
import RestGenEmit
import RestGenJSON
import RestGenSchema
import Testing

@testable import RestGenOpenAPI

/// The types of a document, without its operations, as the schema's resolver has checked them.
struct TypeImport {
    let loaded: LoadedSchema
    private(set) var types: Node?
    private(set) var summary = ImportSummary()

    /// - Parameter use: Asks for types.
    init(file: String, use: (TypeTranslator) -> Void) {
        self.init(path: file, read: { Array(try Data(contentsOf: URL(fileURLWithPath: $0))) }, use: use)
    }

    private init(path: String, read: (String) throws -> [UInt8], use: (TypeTranslator) -> Void) {
        var (types, summary): (Node?, ImportSummary) = (nil, ImportSummary())
        loaded = SchemaLoader.load(path: path, read: read) { root, documents, reporter in
            let context = ImportContext(root: root, documents: documents, reporter: reporter)
            let translator = TypeTranslator(context: context)
            use(translator)
            types = Node(.mapping(translator.declarations(except: [])), at: root.location)
            context.finish()
            summary = context.summary
            return .map([("types", types)], at: root.location)
        }
        (self.types, self.summary) = (types, summary)
    }

    /// A document of just these components, of which `uses` are asked for first.
    init(_ schemas: String, uses: [(String, Use)] = [], files: [String: String] = [:]) {
        let lines = schemas.split(separator: "\n").map { "    " + $0 }
        let text = (["components:", "  schemas:"] + lines).joined(separator: "\n")
        let files = files.merging(["api.yaml": text]) { own, _ in own }
        self.init(path: "api.yaml") { path in
            guard let text = files[path] else { throw CocoaError(.fileNoSuchFile) }
            return Array(text.utf8)
        } use: { translator in
            for (name, use) in uses {
                guard let schema = translator.context.root["components"]?["schemas"]?[name] else { continue }
                _ = translator.type(of: schema, named: name, use: use)
            }
            translator.declareAllComponents()
        }
    }

    var messages: [String] { loaded.diagnostics.map(\.message) }

    /// The node at a dotted path, on one line.
    subscript(path: String) -> String? {
        path.split(separator: ".").reduce(types) { $0?[String($1)] }.map(Self.line)
    }

    func models() throws -> (name: String, text: String) {
        let api = try #require(loaded.api, "\(loaded.diagnostics.filter { $0.severity == .error }.prefix(10))")
        let output = SwiftGenerator.generate(api, options: GeneratorOptions(schemaFileName: "api.yaml"))
        try #require(Array(output.diagnostics.prefix(10)) == [])
        let file = try #require(output.files.first { $0.name.hasSuffix("Models.swift") })
        return (file.name, file.text)
    }

    private static func line(_ node: Node) -> String {
        if let items = node.items { return "[" + items.map(line).joined(separator: ", ") + "]" }
        guard let entries = node.entries else { return node.text ?? "" }
        return "{" + entries.map { "\($0.key): \(line($0.value))" }.joined(separator: ", ") + "}"
    }
}
