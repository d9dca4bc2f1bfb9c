import RestGenJSON
import RestGenSchema

/// Lists a document's operations.
struct OperationReader {
    let context: ImportContext
    let shapes: SchemaInspector

    func read() -> [DocumentOperation] {
        for hook in (context.root["webhooks"] ?? context.root["x-webhooks"])?.entries ?? [] {
            context.warn(
                kind: "webhook", "the webhook '\(hook.key.printable)' is sent by the server, so it has no route",
                at: hook.location)
        }
        if let paths = context.root["paths"], paths.entries == nil, !paths.isNull {
            context.reporter.error("'paths' must be a map of paths to their operations", at: paths.location)
        }
        var operations: [DocumentOperation] = []
        for path in context.root["paths"]?.entries ?? [] where !path.key.hasPrefix("x-") {
            let item = pathItem(path.value)
            let shared = parameters(item["parameters"])
            for entry in item.entries ?? [] {
                if ["additionalOperations", "x-oai-additionalOperations"].contains(entry.key) {
                    for other in entry.value.entries ?? [] where isOperation(other) {
                        operations.append(operation(other, path: path.key, item: item, shared, index: operations.count))
                    }
                } else if Route.Method.standard.contains(Route.Method(named: entry.key)) {
                    guard isOperation(entry) else { continue }
                    operations.append(operation(entry, path: path.key, item: item, shared, index: operations.count))
                } else if !entry.key.hasPrefix("x-") || entry.key == "x-amazon-apigateway-any-method",
                    entry.value.entries != nil
                {
                    context.warn(
                        kind: "method", "'\(entry.key.printable)' is no method that a route can have; it is left out",
                        at: entry.location)
                }
            }
        }
        var seen: Set<[String]> = []
        for index in operations.indices {
            let current: DocumentOperation = operations[index]
            let summary: String = current.node["summary"]?.prose ?? ""
            let details: String = current.node["description"]?.prose ?? ""
            let key: [String] = [current.method, OperationAddress.shape(of: current.address.path), summary, details]
            operations[index].hasTwin = !seen.insert(key).inserted
        }
        return operations
    }

    /// What a path item refers to, with its own keys beside or in place of those.
    private func pathItem(_ written: Node) -> Node {
        guard let target = context.resolve(written), target !== written else { return written }
        let own = (written.entries ?? []).filter { $0.key != "$ref" }
        let others = (target.entries ?? []).filter { written[$0.key] == nil }
        return Node(.mapping(others + own), at: written.location)
    }

    /// Some tools write null for each method that a path lacks.
    private func isOperation(_ entry: Node.Entry) -> Bool {
        guard Route.Header.isName(entry.key) else {
            context.warn(
                kind: "method", "'\(entry.key.printable)' cannot be a method; it is left out", at: entry.location)
            return false
        }
        if entry.value.entries != nil { return true }
        if !entry.value.isNull, !entry.value.isInvalid {
            context.warn(
                kind: "operation", "'\(entry.key)' must be a map to be an operation; it is left out", at: entry.location
            )
        }
        return false
    }

    private func operation(
        _ entry: Node.Entry, path: String, item: Node, _ shared: [DocumentOperation.Parameter], index: Int
    ) -> DocumentOperation {
        let node = context.resolve(entry.value) ?? entry.value
        context.checkKeys(of: node)
        var all: [DocumentOperation.Parameter] = []
        var positions: [String: Int] = [:]
        for parameter in shared + parameters(node["parameters"]) {
            let key =
                parameter.place + " " + (parameter.place == "header" ? parameter.name.lowercased() : parameter.name)
            if let position = positions[key] {
                all[position] = parameter
            } else {
                positions[key] = all.count
                all.append(parameter)
            }
        }
        var address = OperationAddress(path, declared: Set(all.filter { $0.place == "path" }.map(\.name)))
        all.removeAll { parameter in
            guard parameter.place == "path", !address.placeholders.contains(where: { $0.parameter == parameter.name }),
                !address.query.contains(where: { $0.value == "{\(parameter.name)}" })
            else { return false }
            context.warn(
                kind: "stray parameter",
                "the path parameter '\(parameter.name.printable)' has no placeholder in '\(path.printable)', so it is left out",
                at: parameter.node.location)
            return true
        }
        for parameter in all where parameter.place == "path" && address.spans[parameter.name] ?? .any == .any {
            let span = SegmentSpan(parameter: parameter.node, schema: parameter.schema.flatMap(shapes.core))
            if let span { address.spans[parameter.name] = span }
        }
        for callback in node["callbacks"]?.entries ?? [] {
            context.warn(
                kind: "callback", "the callback '\(callback.key.printable)' is sent by the server, so it has no route",
                at: callback.location)
        }
        var operation = DocumentOperation(
            index: index, method: entry.key.uppercased(), node: node, location: entry.location,
            servers: [node["servers"], item["servers"]].compactMap { $0?.items?.first }.first, address: address,
            parameters: all)
        let payloads = PayloadChooser(context: context, shapes: shapes)
        operation.body = payloads.body(of: operation)
        payloads.readReplies(into: &operation)
        return operation
    }

    private func parameters(_ list: Node?) -> [DocumentOperation.Parameter] {
        (list?.items ?? []).compactMap { written in
            guard let node = context.resolve(written) else { return nil }
            context.checkKeys(of: node)
            guard let name = node["name"]?.text, !name.isEmpty, let place = node["in"]?.text?.lowercased(),
                ["path", "query", "header", "cookie", "querystring", "body", "formdata"].contains(place)
            else {
                context.warn(
                    kind: "parameter",
                    "a parameter needs a 'name', and an 'in' of path, query, header or cookie; it is left out",
                    at: node.location)
                return nil
            }
            return DocumentOperation.Parameter(
                name: name, place: place == "formdata" ? "formData" : place, node: node,
                schema: node["schema"] ?? inlineSchema(of: node), isRequired: node["required"]?.flag == true)
        }
    }

    /// Swagger writes a schema's keys among the parameter's own.
    private func inlineSchema(of node: Node) -> Node? {
        guard let type = node["type"] else { return nil }
        if type.text == "file" {
            let at = type.location
            return .map(
                [
                    ("type", .text("string", at: at)), ("format", .text("binary", at: at)),
                    ("description", node["description"]),
                ], at: at)
        }
        let own: Set<String> = ["name", "in", "required", "collectionFormat", "allowEmptyValue"]
        return Node(.mapping((node.entries ?? []).filter { !own.contains($0.key) }), at: node.location)
    }
}
