import RestGenSchema

/// Picks, of the media types that an operation offers, the one that a client sends or asks for.
struct PayloadChooser {
    typealias Payload = DocumentOperation.Payload

    let context: ImportContext
    let shapes: SchemaInspector

    func body(of operation: DocumentOperation) -> Payload? {
        guard let body = swaggerBody(of: operation) ?? requestBody(of: operation) else { return nil }
        if body.kind == .form || operation.method == "GET", let schema = body.schema.flatMap(shapes.core),
            schema["additionalProperties"]?.bool == false, schema["properties"]?.entries?.isEmpty == true
        {
            return nil
        }
        guard operation.method == "GET" || operation.method == "HEAD" else { return body }
        context.warn(
            kind: "body of GET", "URLSession cannot send a body with \(operation.method), so the route has none",
            at: body.location)
        return nil
    }

    func readReplies(into operation: inout DocumentOperation) {
        let entries = (operation.node["responses"]?.entries ?? []).filter { !$0.key.hasPrefix("x-") }
        let namesSuccess = entries.contains { ["1", "2", "3"].contains($0.key.first) }
        var (successes, failures): ([DocumentOperation.Reply], [DocumentOperation.Reply]) = ([], [])
        var stream: DocumentOperation.Reply?
        for entry in entries {
            let isSuccess = entry.key.first == "2" || (entry.key == "default" && !namesSuccess)
            guard let node = context.resolve(entry.value), entry.key.first != "1", entry.key.first != "3" else {
                continue
            }
            context.checkKeys(of: node)
            var offers = offers(node["content"])
            if let schema = node["schema"] {
                offers = mediaTypes("produces", of: operation).map { payload($0, schema, at: schema.location) }
            }
            // FastAPI lists JSON of which it knows nothing beside the type that a route really sends.
            if offers.contains(where: { $0.kind != .json && !$0.mediaType.contains("*/") }) {
                offers.removeAll { $0.kind == .json && shapes.isFree($0.schema) }
            }
            let isEmpty = operation.method == "HEAD" || entry.key == "204" || entry.key == "205"
            func reply(_ payload: Payload?) -> DocumentOperation.Reply {
                let headers = node["headers"]?.entries ?? []
                return .init(
                    status: entry.key, payload: payload, headers: headers.map { $0.key.lowercased() },
                    headerEntries: headers)
            }
            if isSuccess, !isEmpty, let offer = takeStream(from: &offers, of: operation) {
                stream = stream ?? reply(offer)
                if offers.isEmpty { continue }
            }
            let whole = reply(isEmpty ? nil : best(offers, by: [.json, .text, .binary]))
            if isSuccess { successes.append(whole) } else { failures.append(whole) }
        }
        if successes.allSatisfy({ $0.payload == nil }), let only = stream.take() { successes = [only] }
        // A GET is called for its body, also when the document does not describe one.
        if operation.method == "GET", successes.count == 1, let reply = successes.first, reply.status == "200",
            reply.payload == nil
        {
            let download = Payload(mediaType: "*/*", kind: .binary, location: operation.location)
            successes = [
                .init(status: "200", payload: download, headers: reply.headers, headerEntries: reply.headerEntries)
            ]
        }
        // URLSession follows a redirect, so such an operation gives whatever is at the other end.
        if successes.isEmpty, operation.method == "GET",
            let redirect = entries.first(where: { ["302", "303", "307"].contains($0.key) })
        {
            let download = Payload(mediaType: "*/*", kind: .binary, location: redirect.location)
            successes = [DocumentOperation.Reply(status: "200", payload: download, headers: [])]
        }
        (operation.successes, operation.failures, operation.otherStream) = (successes, failures, stream)
    }

    /// Removes the streams, and gives the first that says what its items are. Lines that are called binary are a file.
    private func takeStream(from offers: inout [Payload], of operation: DocumentOperation) -> Payload? {
        func isStream(_ offer: Payload) -> Bool {
            StreamFraming(mediaType: offer.mediaType).map { $0 == .events || !shapes.isBinary(offer.schema) } ?? false
        }
        let streams = offers.filter(isStream)
        offers.removeAll(where: isStream)
        // What a whole Swagger document produces is no evidence that this operation does.
        if context.isSwagger2, operation.node["produces"] == nil, !offers.isEmpty { return nil }
        var stream = streams.first { $0.itemSchema ?? $0.schema != nil } ?? streams.first
        stream?.kind = .stream
        return stream
    }

    private func requestBody(of operation: DocumentOperation) -> Payload? {
        guard let node = operation.node["requestBody"].flatMap(context.resolve) else { return nil }
        context.checkKeys(of: node)
        let offers = offers(node["content"])
        let upload = offers.first { offer in
            offer.kind == .multipart && shapes.properties(offer.schema)?.contains { shapes.isBinary($0.schema) } == true
        }
        guard var body = upload ?? best(offers, by: [.json, .form, .multipart, .text, .binary]) else { return nil }
        body.isRequired = node["required"]?.flag == true
        guard body.kind == .form || body.kind == .multipart else { return body }
        let encoding = FormEncoding(shapes: shapes, media: node["content"]?[body.mediaType].flatMap(context.resolve))
        if body.kind == .multipart { body.schema = body.schema.map(encoding.markingFiles) }
        // One serializer behind all three parsers, at a path that ends in a slash.
        let alike = offers.filter { $0.schema.flatMap(shapes.core) === body.schema.flatMap(shapes.core) }
        body.isDjangos = operation.address.path.hasSuffix("/") && Set(alike.map(\.kind)) == [.json, .form, .multipart]
        body.parts = encoding.parts(
            of: body.schema, isMultipart: body.kind == .multipart, nestsObjects: body.isDjangos || context.nestsForms)
        return body
    }

    private func swaggerBody(of operation: DocumentOperation) -> Payload? {
        let consumed = mediaTypes("consumes", of: operation)
        if let parameter = operation.parameters.first(where: { $0.place == "body" }) {
            let offers = consumed.map { payload($0, parameter.schema, at: parameter.node.location) }
            var body = best(offers, by: [.json, .form, .multipart, .text, .binary])
            body?.isRequired = parameter.isRequired
            return body
        }
        let fields = operation.parameters.filter { $0.place == "formData" }
        guard let at = fields.first?.node.location else { return nil }
        let required: [Node] = fields.filter(\.isRequired).map { .text($0.name, at: at) }
        let schema = Node.map(
            [
                ("type", .text("object", at: at)), ("required", .list(required, at: at)),
                ("properties", .map(fields.map { ($0.name, $0.schema ?? .map([], at: at)) }, at: at)),
            ], at: at)
        let kinds = consumed.map { payload($0, nil, at: at).kind }
        let isMultipart =
            fields.contains { shapes.isBinary($0.schema) } || (kinds.contains(.multipart) && !kinds.contains(.form))
        var body = payload(isMultipart ? "multipart/form-data" : "application/x-www-form-urlencoded", schema, at: at)
        body.isRequired = !required.isEmpty
        for field in fields where shapes.isScalar(shapes.item(field.schema)) {
            guard let style = ListStyles.style(of: field.node, isSwagger2: true) else { continue }
            if style != ListStyles.unsupported {
                body.parts.append((field.name, .plain(style, at: field.node.location)))
            } else {
                context.warn(
                    kind: "tsv",
                    "a form cannot join '\(field.name.printable)' with tabs; give it one item, joined already",
                    at: field.node.location)
            }
        }
        return body
    }

    private func mediaTypes(_ key: String, of operation: DocumentOperation) -> [String] {
        let listed = (operation.node[key] ?? context.root[key])?.items?.compactMap(\.text) ?? []
        return listed.isEmpty ? ["application/json"] : listed
    }

    private func offers(_ content: Node?) -> [Payload] {
        (content?.entries ?? []).map { entry in
            let media = context.resolve(entry.value) ?? entry.value
            context.checkKeys(of: media)
            var offer = payload(entry.key, media["schema"], at: entry.location)
            offer.itemSchema = media["itemSchema"] ?? media["x-oai-itemSchema"]
            return offer
        }
    }

    private func best(_ offers: [Payload], by kinds: [Payload.Kind]) -> Payload? {
        for kind in kinds {
            let fitting = offers.filter { $0.kind == kind }
            if kind == .text, var offer = fitting.first(where: isXMLModel) {
                (offer.kind, offer.isXML, context.usesXML) = (.json, true, true)
                return offer
            }
            if let offer = fitting.first(where: { $0.mediaType == "application/json" }) ?? fitting.first {
                return offer
            }
        }
        return offers.first
    }

    /// XML without a schema, or with that of a string, is a document for the app to read.
    private func isXMLModel(_ offer: Payload) -> Bool {
        guard offer.mediaType.prefix(while: { $0 != ";" && $0 != " " }).lowercased().hasSuffix("xml"),
            let schema = offer.schema
        else { return false }
        switch shapes.types.reader.view(of: schema).shape.kind {
        case .object, .list, .tuple, .union, .map(.some): return true
        default: return false
        }
    }

    private func payload(_ mediaType: String, _ schema: Node?, at location: SourceLocation) -> Payload {
        let isPlainJSON = mediaType.lowercased() == "application/json"
        let mediaType = isPlainJSON ? "application/json" : mediaType
        let essence = isPlainJSON ? mediaType : mediaType.prefix { $0 != ";" && $0 != " " }.lowercased()
        let isJSON = FormEncoding.isJSON(essence)
        // springdoc describes `byte[]` as base64 text, or a list of it, and sends the bytes themselves.
        let isBytes =
            !isJSON && !essence.hasPrefix("text/")
            && (shapes.item(schema) ?? schema).flatMap(shapes.core)?["format"]?.text == "byte"
        let kind: Payload.Kind =
            if shapes.isBinary(schema) || isBytes {
                .binary
            } else if isJSON || (essence == "*/*" && schema != nil && shapes.kind(schema) != "string") {
                .json
            } else if essence == "application/x-www-form-urlencoded" {
                .form
            } else if essence == "multipart/form-data" {
                .multipart
            } else if essence == "*/*", schema != nil {
                .text
            } else if essence.hasPrefix("text/") || essence.hasSuffix("xml") || essence.hasSuffix("yaml") {
                .text
            } else {
                .binary
            }
        return Payload(mediaType: mediaType, kind: kind, schema: schema, location: location)
    }
}
