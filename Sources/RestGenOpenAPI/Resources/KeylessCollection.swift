import RestGenSchema

/// Operations that would be a resource if the document said which property their path takes.
struct KeylessCollection {
    private let resource: FoundResource
    private let placeholder: String
    /// The property that the path takes, if it is known and its type is the obstacle.
    private let unfit: Property?
    let operation: DocumentOperation

    init(_ resource: FoundResource, placeholder: String, unfit: Property?, at operation: DocumentOperation) {
        (self.resource, self.placeholder, self.unfit, self.operation) = (resource, placeholder, unfit, operation)
    }

    var model: Node { resource.model }

    /// Why it is no resource, and the lines that would make it one.
    func advice(shapes: SchemaInspector) -> ImportAdvice {
        let name = shapes.types.reader.view(of: model).component?.name ?? resource.collection.noun
        let candidates = resource.properties.filter { ["string", "integer"].contains(shapes.kind($0.schema)) }
        let choices = candidates.prefix(6).map(\.name.printable) + (candidates.count > 6 ? ["…"] : [])
        let path = resource.collection.text.printable
        var reason = "no field of \(name) is plainly its {\(placeholder.printable)}"
        var (keys, hint) = ("key: FIELD", ", where FIELD is one of " + choices.joined(separator: ", "))
        if let key = unfit?.name.printable {
            reason = "its key '\(key)' is not a plain string, an integer or a UUID"
            (keys, hint) = ("key: \(key), fields: {\(key): string}", "")
        }
        let actions = resource.actions.map(\.name).joined(separator: ", ")
        var message = "\(path) is not a resource, since \(reason)"
        if !candidates.isEmpty {
            message += "; a schema that imports the document can say "
            message += "resources: {\(name): {path: \"\(path)\", \(keys), actions: [\(actions)]}}\(hint)"
        }
        return ImportAdvice(name: name, note: Diagnostic(.note, message, at: operation.location))
    }
}
