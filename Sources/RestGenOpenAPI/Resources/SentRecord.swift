import RestGenSchema

/// The fields that a request's body carries.
struct SentRecord {
    /// The key that they stand under.
    private(set) var envelope: String?
    private(set) var properties: [Property]
    /// The schemas of the body and of the record in it.
    private(set) var schemas: [Node]
    /// Whether the schema forbids other keys.
    let isClosed: Bool

    /// Nil unless the body is JSON with nothing but named fields.
    init?(_ operation: DocumentOperation, model: [Property], shapes: SchemaInspector) {
        guard let body = operation.body, body.kind == .json, var schema = body.schema,
            var all = shapes.properties(schema)
        else { return nil }
        if all.count == 1, !model.contains(where: { $0.name == all[0].name }), ListShape.isStep(all[0].name),
            let inner = shapes.properties(all[0].schema)
        {
            (envelope, schema, all) = (all[0].name, all[0].schema, inner)
        }
        schemas = [body.schema, schema].compactMap { $0 }
        properties = all.filter { !$0.isReadOnly }
        let others = shapes.core(schema)?["additionalProperties"]
        isClosed = others?.bool == false
        if properties.isEmpty || others != nil && !isClosed { return nil }
    }
}
