import RestGenSchema

/// Finds the paths that are shaped like a collection and its records.
struct ResourceFinder {
    private struct Place {
        let path: String
        let suffix: String
        var operations: [String: DocumentOperation] = [:]
    }

    let shapes: SchemaInspector

    /// A schema is the model of one resource at most: the one with the most actions.
    func find(in operations: [DocumentOperation]) -> [FoundResource] {
        var places: [String: Place] = [:]
        var order: [String] = []
        for operation in operations where isPlain(operation) {
            let whole = operation.address.path
            let suffix = ["/", ".json"].first { whole.hasSuffix($0) } ?? ""
            let path = String(whole.dropLast(suffix.count))
            let key = OperationAddress.shape(of: path) + " " + suffix
            if places[key] == nil { order.append(key) }
            if places[key]?.operations[operation.method] == nil {
                places[key, default: Place(path: path, suffix: suffix)].operations[operation.method] = operation
            }
        }
        let sent = sentSchemas(in: operations)
        var found: [FoundResource] = []
        for place in order.compactMap({ places[$0] }) {
            guard let slash = place.path.lastIndex(of: "/") else { continue }
            let (parent, last) = (String(place.path[..<slash]), place.path[slash...].dropFirst())
            let shape = OperationAddress.shape(of: place.path)
            if shape.hasSuffix("/{}"), !parent.isEmpty, !parent.hasSuffix("}") {
                let collection = places[OperationAddress.shape(of: parent) + " " + place.suffix]
                let placeholder = String(last.dropFirst().dropLast())
                found += keyed(place, collection, path: parent, placeholder: placeholder, sent: sent).map { [$0] } ?? []
            } else if !last.contains("{"), places[shape + "/{} " + place.suffix] == nil {
                found += singleton(place).map { [$0] } ?? []
            }
        }
        func rank(_ index: Int) -> (Int, Int, Int) {
            (found[index].key == nil ? 0 : 1, found[index].actions.count, -found[index].path.count)
        }
        var best: [ObjectIdentifier: Int] = [:]
        for index in found.indices {
            guard let model = shapes.core(found[index].model).map(ObjectIdentifier.init) else { continue }
            if best[model].map({ rank($0) < rank(index) }) ?? true { best[model] = index }
        }
        return best.values.sorted().map { found[$0] }
    }

    private func isPlain(_ operation: DocumentOperation) -> Bool {
        operation.address.query.isEmpty
            && operation.parameters.allSatisfy { $0.place != "path" || $0.node["style"]?.text ?? "simple" == "simple" }
    }

    /// Schemas that requests carry whole. Their optional keys must stay optional.
    private func sentSchemas(in operations: [DocumentOperation]) -> Set<ObjectIdentifier> {
        let bodies = operations.compactMap { $0.body?.schema }
        let parts = bodies + bodies.flatMap { shapes.properties($0)?.map(\.schema) ?? [] }
        return Set(parts.compactMap { shapes.core(shapes.item($0) ?? $0) }.map(ObjectIdentifier.init))
    }

    private func keyed(
        _ record: Place, _ collection: Place?, path: String, placeholder: String, sent: Set<ObjectIdentifier>
    ) -> FoundResource? {
        let (own, outer) = (record.operations, collection?.operations ?? [:])
        let sources = [own["GET"], outer["POST"], own["PATCH"], own["PUT"]]
        guard let model = sources.lazy.compactMap({ $0.flatMap(self.model) }).first,
            let properties = shapes.properties(model),
            let key = key(for: placeholder, among: properties, path: path), let core = shapes.core(model),
            (key.isRequired && !key.isNullable) || key.isReadOnly || !sent.contains(ObjectIdentifier(core))
        else { return nil }
        let declared = own.values.flatMap { operation in
            operation.parameters.filter {
                $0.place == "path" && $0.name == operation.address.placeholders.last?.parameter
            }
        }
        // A placeholder that is text may take more than a numeric key, such as a name.
        if shapes.kind(key.schema) == "integer", key.name != placeholder, !placeholder.lowercased().hasSuffix("id"),
            declared.contains(where: { shapes.kind($0.schema) != "integer" })
        {
            return nil
        }
        var resource = FoundResource(
            model: model, properties: properties, path: path, suffix: record.suffix, key: key)
        if let operation = outer["GET"],
            let list = ListShape(operation, model: core, key: key.name, shapes: shapes)
        {
            resource.list = list
            resource.actions.append(.init(name: "list", operation: operation))
        }
        add("get", own["GET"], to: &resource)
        add("create", outer["POST"], to: &resource)
        addChanges(own, to: &resource)
        let names = resource.actions.map(\.name)
        // A reply that has no name and that only `get` gives is no evidence of a kind of record.
        let isNamed = model !== core
        guard names.contains("list") || names.contains("create") || (isNamed && names.contains("get")) else {
            return nil
        }
        if let operation = own["DELETE"] {
            resource.actions.append(.init(name: "delete", operation: operation, returnsRecord: false))
        }
        return resource.actions.count > 1 ? resource : nil
    }

    private func singleton(_ place: Place) -> FoundResource? {
        guard let model = place.operations["GET"].flatMap(model), let properties = shapes.properties(model),
            !properties.allSatisfy({ shapes.kind($0.schema) == "array" })
        else { return nil }
        var resource = FoundResource(
            model: model, properties: properties, path: place.path, suffix: place.suffix, key: nil)
        add("get", place.operations["GET"], to: &resource)
        addChanges(place.operations.filter { $0.key != "POST" }, to: &resource)
        return resource.actions.count > 1 && resource.actions.allSatisfy(\.returnsRecord) ? resource : nil
    }

    private func addChanges(_ operations: [String: DocumentOperation], to resource: inout FoundResource) {
        let count = resource.actions.count
        add("update", operations["PATCH"], to: &resource)
        if resource.actions.count == count, operations["PUT"] == nil {
            add("update", operations["POST"], to: &resource)
        }
        guard let put = operations["PUT"] else { return }
        let fields = SentRecord(put, model: resource.properties, shapes: shapes)?.properties
        let isPartial = resource.actions.count == count && fields?.contains(where: \.isRequired) == false
        add(
            isPartial && put.body?.schema.flatMap(shapes.core) !== shapes.core(resource.model) ? "update" : "replace",
            put, to: &resource)
    }

    private func add(_ name: String, _ operation: DocumentOperation?, to resource: inout FoundResource) {
        guard let operation, name == "get" || operation.body != nil else { return }
        if let (model, envelope) = record(in: operation), shapes.core(model) === shapes.core(resource.model) {
            resource.actions.append(.init(name: name, operation: operation, envelope: envelope))
        } else if name == "get"
            ? offers(resource.model, operation) : operation.successes.allSatisfy({ $0.payload == nil })
        {
            resource.actions.append(.init(name: name, operation: operation, returnsRecord: false))
        }
    }

    /// Whether the reply is the record or something else, such as what is left of a deleted one.
    private func offers(_ model: Node, _ operation: DocumentOperation) -> Bool {
        let reply = operation.soleReply(shapes).flatMap(shapes.core)
        return (reply?["anyOf"] ?? reply?["oneOf"])?.items?.contains { shapes.core($0) === shapes.core(model) } ?? false
    }

    private func model(of operation: DocumentOperation) -> Node? { record(in: operation)?.0 }

    /// The reply's object, or the named one that is its only property.
    private func record(in operation: DocumentOperation) -> (Node, String?)? {
        guard let schema = operation.soleReply(shapes), let properties = shapes.properties(schema), !properties.isEmpty
        else { return nil }
        if properties.count == 1, properties[0].schema["$ref"] != nil,
            shapes.properties(properties[0].schema)?.isEmpty == false
        {
            return (properties[0].schema, properties[0].name)
        }
        return (schema, nil)
    }

    /// The property that a placeholder names: `slug`, `issue_number` for `number`, or `customer` for its `id`.
    private func key(for placeholder: String, among properties: [Property], path: String)
        -> Property?
    {
        let words = Words.split(placeholder).map { $0.lowercased() }
        let collection = Words.split(String(path.split(separator: "/").last ?? "")).map {
            Inflector.singular($0.lowercased())
        }
        var names = [words.joined()]
        if words.count > 1, words.dropLast().contains(where: collection.contains) { names += words.suffix(1) }
        if words.count > 1, words.last == "id" || words.last == "sid" { names += words.suffix(1) }
        if words.last == collection.last { names.append("id") }
        let usable = properties.filter { !$0.isWriteOnly }
        for name in names {
            guard let property = usable.first(where: { $0.name.lowercased().filter { $0 != "_" && $0 != "-" } == name })
            else { continue }
            return ["string", "integer"].contains(shapes.kind(property.schema)) ? property : nil
        }
        return nil
    }
}
