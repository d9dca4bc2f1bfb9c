import RestGenSchema

/// Turns an operation's parameters into `params`, `query`, `headers` and `cookies`. None gets the document's default, which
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

        var taken = skipped.union(plan.query.map(\.0) + plan.credentialNames(in: "query"))
        let declared = operation.parameters.filter { $0.place == "query" }
        let whole = operation.parameters.filter { $0.place == "querystring" }.flatMap(wholeQuery)
        for (name, node) in addressQuery() + declared.filter({ !skipped.contains($0.name) }).flatMap(query) + whole
        where taken.insert(name).inserted {
            plan.query.append((name, node))
        }
        headers(into: &plan)
        cookies(into: &plan)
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
            return [(parameter.name, content(of: parameter) ?? node("string", parameter))]
        }
        let style = ListStyles.style(of: parameter.node, isSwagger2: context.isSwagger2)
        let isObject = shapes.isObject(schema)
        if isObject, style == nil { return exploded(parameter, schema) }
        if isObject, style == "comma" { return [(parameter.name, styled(parameter, schema, as: "pairs"))] }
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

    /// OpenAPI 3.2 can describe the whole query as one value of a media type.
    private func wholeQuery(_ parameter: Parameter) -> [(String, Node)] {
        let offer = parameter.node["content"]?.entries?.first
        let media = offer.flatMap { context.resolve($0.value) }
        guard let schema = media?["schema"] else { return [(parameter.name, node("string", parameter, style: "bare"))] }
        guard offer?.key.lowercased().hasPrefix("application/x-www-form-urlencoded") == true, shapes.isObject(schema)
        else {
            return [(parameter.name, styled(parameter, schema, as: "bare"))]
        }
        let parts = FormEncoding(shapes: shapes, media: media).parts(of: schema)
        return exploded(parameter, schema).map { name, node in
            guard let part = parts.first(where: { $0.0 == name })?.1 else { return (name, node) }
            return (name, node.setting([("style", part.text == nil ? part["style"] : part)]))
        }
    }

    /// A parameter that has a media type in place of a style. Nil unless that is JSON.
    private func content(of parameter: Parameter) -> Node? {
        guard let offer = parameter.node["content"]?.entries?.first, FormEncoding.isJSON(offer.key) else { return nil }
        return styled(parameter, context.resolve(offer.value)?["schema"] ?? .map([], at: offer.location), as: "json")
    }

    private func styled(_ parameter: Parameter, _ schema: Node, as style: String) -> Node {
        let type = shapes.types.type(of: schema, named: typeName(parameter.name), use: .parameter)
        return node(type.unwrapped.expression, parameter, style: style)
    }

    /// Each property of an exploded object is a parameter of its own on the wire.
    private func exploded(_ parameter: Parameter, _ schema: Node) -> [(String, Node)] {
        let properties = shapes.properties(schema) ?? []
        if properties.isEmpty { return [(parameter.name, styled(parameter, schema, as: "flat"))] }
        return properties.filter { !$0.isReadOnly }.map { property in
            let type = shapes.types.type(of: property.schema, named: typeName(property.name), use: .parameter)
            let at = property.schema.location
            let doc: Node? = property.schema["description"]?.prose.map { .text($0, at: at) }
            let isRequired = parameter.isRequired && property.isRequired
            return (property.name, .typed(type.unwrapped.expression + (isRequired ? "" : "?"), [("doc", doc)], at: at))
        }
    }

    private func headers(into plan: inout RoutePlan) {
        let given = plan.settings.headers.map(\.name) + plan.credentialNames(in: "header")
        var taken = Set(["accept", "content-type", "content-length", "host"] + given.map { $0.lowercased() })
        for parameter in operation.parameters
        where parameter.place == "header" && taken.insert(parameter.name.lowercased()).inserted {
            guard context.isHeaderName(parameter.name, at: parameter.node["name"]?.location ?? parameter.node.location)
            else { continue }
            let node = value(of: parameter, explodes: parameter.node["explode"]?.flag == true)
            plan.settings.headers.append(
                (parameter.name, node.text == nil ? node : .map([("type", node)], at: node.location)))
        }
    }

    private func cookies(into plan: inout RoutePlan) {
        let taken = plan.cookies.map(\.0) + plan.credentialNames(in: "cookie")
        for parameter in operation.parameters where parameter.place == "cookie" && !taken.contains(parameter.name) {
            let explodes = parameter.node["explode"]?.flag != false
            var node = value(of: parameter, explodes: explodes)
            if !explodes, shapes.isScalar(shapes.item(parameter.schema)) {
                node = node.setting([("style", .plain("comma", at: node.location))])
            }
            plan.cookies.append((parameter.name, node))
        }
    }

    /// The value of a header or a cookie.
    private func value(of parameter: Parameter, explodes: Bool) -> Node {
        if let schema = parameter.schema, shapes.isObject(schema) {
            return styled(parameter, schema, as: explodes ? "flat" : "pairs")
        }
        return content(of: parameter) ?? node(word(parameter, allowsList: true), parameter)
    }

    /// The type of a value that must be one word of text, or in a path or a header a list of them.
    private func word(_ parameter: Parameter, allowsList: Bool) -> String {
        guard let schema = parameter.schema else {
            return parameter.node["content"]?.entries?.contains { FormEncoding.isJSON($0.key) } == true
                ? verbatim(parameter) : "string"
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
                    "allowReserved",
                    parameter.place == "query" && parameter.node["allowReserved"]?.flag == true
                        ? .plain("true", at: at) : nil
                ),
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
