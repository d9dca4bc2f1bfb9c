import RestGenSchema

/// The one record that a reply holds.
struct RecordReply {
    /// What an envelope may say beside its record, all of which is about the request.
    private static let remarks: Set<String> = [
        "success", "ok", "code", "status", "statuscode", "message", "msg", "error", "errors", "meta", "links",
        "timestamp", "requestid", "traceid",
    ]

    let model: Node
    /// The key that it stands under.
    let envelope: String?

    init?(_ operation: DocumentOperation, shapes: SchemaInspector) {
        guard let schema = operation.soleReply(shapes), let all = shapes.properties(schema), !all.isEmpty else {
            return nil
        }
        let content = all.count == 1 ? all : all.filter { !Self.remarks.contains(KeyFinder.plain($0.name)) }
        if content.count == 1, let inner = content.first, shapes.properties(inner.schema)?.isEmpty == false,
            ["data", "result"].contains(inner.name.lowercased()) || all.count == 1 && inner.schema["$ref"] != nil
        {
            (model, envelope) = (inner.schema, inner.name)
        } else {
            (model, envelope) = (schema, nil)
        }
    }
}
