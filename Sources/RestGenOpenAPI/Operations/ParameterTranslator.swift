import RestGenSchema

/// Turns an operation's parameters into `params`, `query` and `headers`. None gets the document's default, which
/// the server applies itself.
struct ParameterTranslator {
    private typealias Parameter = DocumentOperation.Parameter

    let shapes: SchemaInspector
    let operation: DocumentOperation
    private var context: ImportContext { shapes.context }

    /// `skipped` names query parameters that a resource supplies.
    func apply(to plan: inout RoutePlan, skipping skipped: Set<String>) {
        var path = operation.address.path
        for (name, source) in operation.address.placeholders {
            guard let parameter = operation.parameters.first(where: { $0.place == "path" && $0.name == source }) else {
                continue
            }
            let style = parameter.node["style"]?.text ?? ""
            let lead: String? = style == "label" ? "." : style == "matrix" ? ";\(source)=" : nil
            if let lead { path = path.replacing("{\(name)}", with: lead + "{\(name)}") }
            let node = Node.typed(
                word(parameter, allowsList: lead == nil || parameter.node["explode"]?.flag != true),
                [("doc", doc(parameter))], at: parameter.node.location)
            plan.params.append((name, node.text == "string" ? nil : node))
        }
        plan.route = "\(operation.method) \(path)"

        var taken = skipped.union(plan.query.map(\.0) + [plan.settings.scheme?["query"]?.text].compactMap { $0 })
        let declared = operation.parameters.filter { $0.place == "query" }
        for (name, node) in addressQuery() + declared.filter({ !skipped.contains($0.name) }).flatMap(query)
        where taken.insert(name).inserted {
            plan.query.append((name, node))
        }
        headers(into: &plan.settings)
    }

    private func addressQuery() -> [(String, Node)] {
        operation.address.query.compactMap { name, value in
            let at = operation.location
            guard value.hasPrefix("{") else {
                return (name, .typed("string", [("default", .text(value, at: at))], at: at))
            }
            if operation.parameters.contains(where: { $0.place == "query" && $0.name == name }) { return nil }
            let source = operation.parameters.first { "{\($0.name)}" == value }
            return (name, .text(source.map { word($0, allowsList: false) } ?? "string", at: at))
        }
    }

    private func query(_ parameter: Parameter) -> [(String, Node)] {
        guard let schema = parameter.schema else {
            return [(parameter.name, node(word(parameter, allowsList: false), parameter))]
        }
        let style = ListStyles.style(of: parameter.node, isSwagger2: context.isSwagger2)
        let isObject = shapes.kind(schema) == "object" || shapes.properties(schema)?.isEmpty == false
        if isObject, style == nil { return exploded(parameter, schema) }
        let isList = shapes.kind(schema) == "array"
        if (isObject && style != "brackets") || (isList && style == ListStyles.unsupported) || shapes.isBinary(schema) {
            return [(parameter.name, node(verbatim(parameter), parameter))]
        }
        let type = shapes.types.type(of: schema, named: typeName(parameter.name), use: .parameter)
        let hasStyle = type.isList && (style != "brackets" || shapes.properties(shapes.item(schema)) == nil)
        if !type.isList, !type.isScalar, !context.isSwagger2, let style, style != "brackets" {
            return [(parameter.name, node(verbatim(parameter), parameter))]
        }
        return [(parameter.name, node(type.unwrapped.expression, parameter, style: hasStyle ? style : nil))]
    }

    /// Each property of an exploded object is a parameter of its own on the wire.
    private func exploded(_ parameter: Parameter, _ schema: Node) -> [(String, Node)] {
        let properties = shapes.properties(schema) ?? []
        if properties.isEmpty {
            context.warn(
                kind: "free-form query",
                "'\(parameter.name.printable)' stands for query parameters of any name; add them to the route's endpoint",
                at: parameter.node.location)
        }
        return properties.filter { !$0.isReadOnly }.map { property in
            let type = shapes.types.type(of: property.schema, named: typeName(property.name), use: .parameter)
            let at = property.schema.location
            let doc: Node? = property.schema["description"]?.prose.map { .text($0, at: at) }
            let isRequired = parameter.isRequired && property.isRequired
            return (property.name, .typed(type.unwrapped.expression + (isRequired ? "" : "?"), [("doc", doc)], at: at))
        }
    }

    private func headers(into settings: inout RouteSettings) {
        var taken = Set(
            ["accept", "content-type", "content-length", "host"] + settings.headers.map { $0.name.lowercased() })
        if let scheme = settings.scheme, scheme["query"] == nil {
            taken.insert(scheme["header"]?.text?.lowercased() ?? "authorization")
        }
        for parameter in operation.parameters
        where parameter.place == "header" && taken.insert(parameter.name.lowercased()).inserted {
            guard context.isHeaderName(parameter.name, at: parameter.node["name"]?.location ?? parameter.node.location)
            else { continue }
            let node = node(word(parameter, allowsList: true), parameter)
            settings.headers.append(
                (parameter.name, node.text == nil ? node : .map([("type", node)], at: node.location)))
        }
        let cookies = operation.parameters.filter { $0.place == "cookie" }
        guard let at = cookies.first?.node.location else { return }
        let pairs = cookies.map { $0.name + "=value" }.joined(separator: "; ")
        context.warn(kind: "cookie", "cookies are passed as one 'Cookie' header: \(pairs.printable)", at: at)
        guard !taken.contains("cookie") else { return }
        let type = cookies.contains(where: \.isRequired) ? "string" : "string?"
        settings.headers.append(("Cookie", .typed(type, [("doc", .text("Written as `\(pairs)`.", at: at))], at: at)))
    }

    /// The type of a value that must be one word of text, or in a path or a header a list of them.
    private func word(_ parameter: Parameter, allowsList: Bool) -> String {
        guard let schema = parameter.schema else {
            return parameter.node["content"] == nil ? "string" : verbatim(parameter)
        }
        let isJoined = allowsList && (parameter.node["collectionFormat"]?.text ?? "csv") == "csv"
        let value = (isJoined ? shapes.item(schema) : nil) ?? schema
        if shapes.kind(value) == "array" || shapes.kind(value) == "object" { return verbatim(parameter) }
        guard shapes.isScalar(value), !shapes.isBinary(value) else { return "string" }
        let type = shapes.types.type(of: value, named: typeName(parameter.name), use: .parameter)
        let word =
            type.isScalar && !["json", "data", "file"].contains(type.unwrapped.expression)
            ? type.unwrapped.expression : "string"
        return value === schema ? word : "list<\(word)>"
    }

    private func verbatim(_ parameter: Parameter) -> String {
        context.warn(
            kind: "parameter style",
            "no style writes '\(parameter.name.printable)' as the document asks, so it is a string that the caller writes",
            at: parameter.node.location)
        return "string"
    }

    private func node(_ type: String, _ parameter: Parameter, style: String? = nil) -> Node {
        let at = parameter.node.location
        return .typed(
            type + (parameter.isRequired ? "" : "?"),
            [
                ("style", style.map { .plain($0, at: at) }), ("doc", doc(parameter)),
                (
                    "secret",
                    parameter.schema.flatMap(shapes.core)?["format"]?.text == "password" ? .plain("true", at: at) : nil
                ),
                ("deprecated", parameter.node["deprecated"]?.flag == true ? .plain("true", at: at) : nil),
            ], at: at)
    }

    private func doc(_ parameter: Parameter) -> Node? {
        parameter.node["description"]?.prose.map { .text($0, at: parameter.node.location) }
    }

    private func typeName(_ name: String) -> String { operation.stem + OperationNamer.upper(Words.split(name)) }
}
