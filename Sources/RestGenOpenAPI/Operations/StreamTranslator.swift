import RestGenSchema

/// Gives the route of an operation that streams its `returns`, its `Accept` and its `streamFlag`.
struct StreamTranslator {
    private static let eventKeys: Set<String> = ["data", "event", "id", "retry"]

    let shapes: SchemaInspector
    let operation: DocumentOperation
    private var types: TypeTranslator { shapes.types }

    /// An operation of its own for each stream that is offered beside a whole reply. None takes another's name.
    static func twins(of operations: [DocumentOperation]) -> [DocumentOperation] {
        var names = Dictionary(grouping: operations, by: \.group).mapValues { TakenNames($0.map(\.name)) }
        return operations.compactMap { operation in
            guard let stream = operation.otherStream else { return nil }
            var twin = operation
            (twin.successes, twin.otherStream) = ([stream], nil)
            twin.name = names[twin.group, default: TakenNames()].claim(operation.name + "Stream")
            return twin
        }
    }

    func apply(_ stream: DocumentOperation.Payload, to plan: inout RoutePlan) {
        let at = stream.location
        plan.returns = .text("stream<\(item(of: stream).expression)>", at: at)
        let flag = operation.node["x-restgen-stream-flag"]?.text ?? "stream"
        let parameter = plan.query.first { $0.0 == flag }?.1
        if ["bool", "bool?"].contains(parameter?.text ?? parameter?["type"]?.text) {
            plan.streamFlag = flag
        } else if let body = body(with: flag) {
            (plan.streamFlag, plan.body) = (flag, .text(body, at: plan.body?.location ?? at))
        }
    }

    /// The name of the body's type, if that has a Boolean field of this name.
    private func body(with flag: String) -> String? {
        guard let body = operation.body, [.json, .form, .multipart].contains(body.kind), let schema = body.schema,
            let field = types.properties(of: schema)?.first(where: { $0.name == flag && !$0.isReadOnly }),
            case .scalar("bool") = types.reader.view(of: field.schema).shape.kind
        else { return nil }
        return types.type(of: schema, named: operation.stem + "Request", use: body.kind == .json ? .request : .form)
            .objectName
    }

    private func item(of stream: DocumentOperation.Payload) -> ImportedType {
        let name = operation.stem + "Event"
        let schema = stream.itemSchema ?? shapes.item(stream.schema) ?? stream.schema
        guard StreamFraming(mediaType: stream.mediaType) == .events else {
            // A string there stands for the text of the whole reply, whose lines are still JSON.
            let isText = stream.itemSchema == nil && shapes.kind(stream.schema) == "string"
            guard let schema, !isText else { return ImportedType(form: .free) }
            return types.type(of: schema, named: name, use: .reply)
        }
        guard let schema, !shapes.isFree(schema), stream.itemSchema != nil || shapes.kind(schema) != "string" else {
            return ImportedType(form: .scalar("string"))
        }
        guard let events = events(in: schema, isItemSchema: stream.itemSchema != nil) else {
            return types.type(of: schema, named: name, use: .reply)
        }
        let variants = events.map { event in
            let own = events.count > 1 ? event.names.first.map { TypeNames.joined(name, $0) } : nil
            return (names: event.names, type: type(ofData: event.data, named: own ?? name))
        }
        let named = variants.flatMap { variant in variant.names.map { (word: $0, type: variant.type) } }
        guard variants.count > 1, variants.allSatisfy({ !$0.names.isEmpty }),
            Set(named.map(\.word)).count == named.count
        else { return types.union(of: variants.map(\.type), named: name, at: stream.location) }
        return types.union(ofWords: named, named: name, at: stream.location)
    }

    /// Each kind of event, if the schema describes whole events. Nil if it describes their data.
    private func events(in schema: Node, isItemSchema: Bool) -> [(names: [String], data: Node)]? {
        guard let node = shapes.core(schema) else { return nil }
        let choices = (node["oneOf"] ?? node["anyOf"])?.items ?? [node]
        let events = choices.compactMap { choice -> (names: [String], data: Node)? in
            let members = types.properties(of: choice) ?? []
            func member(_ name: String) -> Node? {
                members.first { $0.name == name }?.schema ?? node["properties"]?[name]
            }
            guard let data = member("data"), members.allSatisfy({ Self.eventKeys.contains($0.name) }),
                isItemSchema || member("event") != nil || shapes.core(data)?["contentSchema"] != nil
            else { return nil }
            let event = member("event").flatMap(shapes.core)
            return ((event?["const"].map { [$0] } ?? event?["enum"]?.items ?? []).compactMap(\.text), data)
        }
        return events.count == choices.count && !events.isEmpty ? events : nil
    }

    private func type(ofData data: Node, named name: String) -> ImportedType {
        let node = shapes.core(data)
        if let content = node?["contentSchema"] {
            // The client reads the data of a stream of strings as text, and this has its quotes.
            let type = types.type(of: content, named: name, use: .reply)
            return type.form == .scalar("string") ? ImportedType(form: .free) : type
        }
        if node?["contentMediaType"]?.text.map({ FormEncoding.isJSON($0) }) == true { return ImportedType(form: .free) }
        if shapes.kind(data) == "string" || shapes.isFree(data) { return ImportedType(form: .scalar("string")) }
        return types.type(of: data, named: name, use: .reply)
    }
}
