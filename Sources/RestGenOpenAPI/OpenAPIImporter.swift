import RestGenSchema

/// Turns an OpenAPI 3.0 to 3.2 or Swagger 2.0 document into the nodes of a native schema.
package enum OpenAPIImporter {
    /// Whether the root has keys of OpenAPI or Swagger, which a native schema cannot.
    package static func isDocument(_ root: Node) -> Bool {
        if root["openapi"] != nil || root["swagger"] != nil { return true }
        return root["info"] != nil && root["paths"] != nil
    }

    /// Nil after reporting an error. The nodes keep the document's locations.
    package static func translate(
        _ root: Node, documents: DocumentReader, reporter: Reporter, options: ImportOptions
    ) -> (schema: Node, summary: ImportSummary)? {
        guard hasKnownVersion(root, reporter: reporter) else { return nil }
        let flat = JSONAPIDocument(root, references: .init(root: root, documents: documents, reporter: reporter))
        let context = ImportContext(root: flat?.root ?? root, documents: documents, reporter: reporter)
        context.nestsForms = options.nestsForms
        context.checkKeys(of: root)
        let types = TypeTranslator(context: context)
        let shapes = SchemaInspector(context: context, types: types)
        var operations = OperationReader(context: context, shapes: shapes).read()
        let servers = ServerReader(context: context, operations: operations)
        servers.locate(&operations)
        OperationNamer.name(&operations)
        let finder = ResourceFinder(operations, shapes: shapes)
        var resources = finder.resources
        ModelNamer(types: types).name(&resources, operations: operations)
        if options.only.isEmpty {
            types.declareAllComponents()
        } else {
            Selection(context: context).keep(options.only, of: &operations, and: &resources)
        }
        var schema = SchemaAssembler(shapes: shapes).schema(
            operations: operations, resources: resources, baseURL: servers.baseURL)
        if let flat { schema = JSONAPISchema(flat, resources: resources, types: types).applied(to: schema) }
        context.finish()
        var summary = context.summary
        let kept = Set(operations.map(\.index))
        summary.advice += finder.passedOver.filter { kept.contains($0.operation.index) }.map {
            $0.advice(shapes: shapes)
        }
        summary.operations = operations.count
        summary.resources = schema["resources"]?.entries?.count ?? 0
        summary.types = summary.resources + (schema["types"]?.entries?.count ?? 0)
        return reporter.hasErrors ? nil : (schema, summary)
    }

    private static func hasKnownVersion(_ root: Node, reporter: Reporter) -> Bool {
        let node = root["openapi"] ?? root["swagger"] ?? root
        let major = node.text?.split(separator: ".").first
        if major == (root["openapi"] == nil ? "2" : "3") { return true }
        reporter.error("expected 'openapi: 3.0', 'openapi: 3.1' or 'swagger: \"2.0\"'", at: node.location)
        return false
    }
}
