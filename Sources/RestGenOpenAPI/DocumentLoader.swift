import RestGenSchema

/// Loads whatever a command is given: a schema, an OpenAPI document, or a schema that imports one.
package enum DocumentLoader {
    package struct Result: Sendable {
        package internal(set) var schema: LoadedSchema
        /// The native schema that a document became, and how much of it is typed; nil if there was no document.
        package let imported: (schema: Node, summary: ImportSummary)?
        /// The files that are OpenAPI, as against those of a schema that imports them.
        let documentFiles: Set<String>
    }

    package static func load(path: String, options: ImportOptions, read: (String) throws -> [UInt8]) -> Result {
        SlipRecovery.load { load(path: path, options: options, omitting: $0, read: read) }
    }

    private static func load(
        path: String, options: ImportOptions, omitting omitted: [SourceLocation], read: (String) throws -> [UInt8]
    ) -> Result {
        var documentFiles: Set<String> = []
        var imported: (schema: Node, summary: ImportSummary)?
        let schema = SchemaLoader.load(path: path, omitting: omitted, read: read) { root, documents, reporter in
            if OpenAPIImporter.isDocument(root) {
                imported = OpenAPIImporter.translate(root, documents: documents, reporter: reporter, options: options)
            } else if let name = root["import"] {
                imported = translate(name, for: root, options: options, documents: documents, reporter: reporter)
            } else {
                if !options.only.isEmpty {
                    reporter.error("'--only' applies to an OpenAPI document, and this is a schema", at: root.location)
                }
                return root
            }
            documentFiles = Set(documents.inputs.dropFirst(OpenAPIImporter.isDocument(root) ? 0 : 1))
            if let schema = imported?.schema, isEmpty(schema) {
                reporter.error(
                    "the OpenAPI document has no operations and no schemas, so there is nothing to import",
                    at: (root["import"] ?? root).location)
                imported = nil
            }
            guard let (schema, summary) = imported else { return nil }
            let finder = RelationFinder(schema, clues: summary.clues)
            imported?.schema = finder.schema
            imported?.summary.relations = finder.notes
            return imported?.schema
        }
        return Result(schema: schema, imported: imported, documentFiles: documentFiles)
    }

    private static func isEmpty(_ schema: Node) -> Bool {
        schema.entries?.allSatisfy { $0.key == "api" || $0.key == "version" } ?? true
    }

    private static func translate(
        _ name: Node, for root: Node, options: ImportOptions, documents: DocumentReader, reporter: Reporter
    ) -> (schema: Node, summary: ImportSummary)? {
        guard let path = documents.path(namedBy: name),
            let document = documents.document(at: path, namedAt: name.location)
        else { return nil }
        guard OpenAPIImporter.isDocument(document) else {
            reporter.error("'\(path)' is not an OpenAPI document; 'include' merges another schema", at: name.location)
            return nil
        }
        let listed = (root["only"].map { $0.items ?? [$0] } ?? []).compactMap { item -> String? in
            if item.text == nil {
                reporter.error("'only' takes names of tags, resources or operations", at: item.location)
            }
            return item.text
        }
        var options = options.only.isEmpty ? ImportOptions(only: listed) : options
        options.nestsForms = ["php", "django", "laravel"].contains(
            (root["api"]?["forms"] ?? root["api"]?["style"])?.text)
        guard
            let result = OpenAPIImporter.translate(document, documents: documents, reporter: reporter, options: options)
        else { return nil }
        return (Corrections.apply(root, to: result.schema), result.summary)
    }

}
