import RestGenSchema

/// Operations that would be a resource if the document said which property their path takes.
struct KeylessCollection {
    private let resource: FoundResource
    private let placeholder: String
    let operation: DocumentOperation

    init(_ resource: FoundResource, placeholder: String, at operation: DocumentOperation) {
        (self.resource, self.placeholder, self.operation) = (resource, placeholder, operation)
    }

    var model: Node { resource.model }

    /// Why it is no resource, and the lines that would make it one.
    func note(shapes: SchemaInspector) -> Diagnostic {
        let name = shapes.types.reader.view(of: model).component?.name ?? resource.collection.noun
        let candidates = resource.properties.filter { ["string", "integer"].contains(shapes.kind($0.schema)) }
        let choices = candidates.prefix(6).map(\.name.printable).joined(separator: ", ")
        let actions = resource.actions.map(\.name).joined(separator: ", ")
        let path = resource.collection.text.printable
        let reason = "\(path) is not a resource, since no field of \(name) is plainly its {\(placeholder.printable)}"
        let advice = """
            . If one is, say so in a schema that imports the document:
              resources:
                \(name):
                  path: \(path)
                  key: FIELD  # \(choices)\(candidates.count > 6 ? ", …" : "")
                  actions: [\(actions)]
            """
        return Diagnostic(.note, reason + (candidates.isEmpty ? "" : advice), at: operation.location)
    }
}
