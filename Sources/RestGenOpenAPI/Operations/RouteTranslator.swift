import RestGenSchema

/// Turns one operation into the plan of a route.
final class RouteTranslator {
    /// What a resource supplies, so that no type is declared for it.
    struct Supplied {
        var body: Bool = false
        var reply: Bool = false
        var query: Set<String> = []
    }

    private let shapes: SchemaInspector
    private let security: SecurityReader
    private var types: TypeTranslator { shapes.types }

    init(shapes: SchemaInspector, operations: [DocumentOperation]) {
        self.shapes = shapes
        security = SecurityReader(context: shapes.context, operations: operations)
    }

    func plan(_ operation: DocumentOperation, supplied: Supplied = Supplied()) -> RoutePlan {
        var plan = RoutePlan(operation: operation, name: operation.name)
        security.apply(to: &plan)
        ParameterTranslator(shapes: shapes, operation: operation).apply(to: &plan, skipping: supplied.query)
        if let body = operation.body { send(body, in: &plan, isSupplied: supplied.body) }
        var pages = operation.stream == nil ? RoutePages(operation, shapes: shapes) : nil
        let givesPage = pages?.apply(to: &plan, isSupplied: supplied.reply) ?? false
        plan.pages = pages
        receive(in: &plan, isSupplied: supplied.reply || givesPage)
        plan.replyHeaders = ReplyHeaderTranslator(shapes: shapes).headers(of: operation)
        plan.settings.error = errorType(of: operation)
        markXML(in: &plan)
        setStatus(of: &plan, usual: plan.returns == nil ? "204" : "200")
        return plan
    }

    func setStatus(of plan: inout RoutePlan, usual: String) {
        let replies = plan.operation.successes
        let status = (replies.first { $0.payload != nil } ?? replies.first)?.status
        plan.status = status == usual || !(200...299).contains(status.flatMap { Int($0) } ?? 0) ? nil : status
    }

    private func markXML(in plan: inout RoutePlan) {
        let (operation, at) = (plan.operation, plan.operation.location)
        let (sends, receives) = (operation.body?.isXML == true, operation.repliesInXML)
        guard sends || receives else { return }
        if sends { plan.settings.encoding = "xml" }
        let keywords = XMLKeywords(reader: types.reader, context: shapes.context)
        let reply = operation.successes.compactMap(\.payload).first(where: \.isXML)
        let roots = [("request", keywords.root(of: operation.body)), ("reply", keywords.root(of: reply))]
        plan.xml = [
            ("replies", sends == receives ? nil : .plain(receives ? "xml" : "json", at: at)),
            ("xml", .section(roots, at: at)),
        ]
    }

    private func send(_ body: DocumentOperation.Payload, in plan: inout RoutePlan, isSupplied: Bool) {
        var expression = body.kind == .text ? "string" : "file"
        switch body.kind {
        case .text:
            // Raw encoding would make a reply that is a JSON string raw too.
            let reply = plan.operation.soleReply(shapes)
            if shapes.kind(reply) == "string" { expression = "data" } else { plan.settings.encoding = "raw" }
        case .binary, .stream:
            break
        case .json, .form, .multipart:
            plan.settings.encoding = body.kind == .json ? "json" : body.kind == .form ? "form" : "multipart"
            expression = isSupplied ? "json" : structured(body, of: plan.operation)
            plan.parts = body.parts
            if expression == "data", body.kind == .json { expression = "string" }
        }
        let isImplied = body.kind == .form || body.kind == .multipart || body.mediaType.hasPrefix("application/json;")
        if !isImplied, body.mediaType != "application/json" || body.kind != .json, !body.mediaType.contains("*"),
            body.mediaType != "application/octet-stream" || body.kind != .binary
        {
            plan.settings.headers.append(("Content-Type", .text(body.mediaType, at: body.location)))
        }
        if !isSupplied { plan.body = .text(expression + (body.isRequired ? "" : "?"), at: body.location) }
    }

    private func structured(_ body: DocumentOperation.Payload, of operation: DocumentOperation) -> String {
        guard let schema = body.schema else { return "json" }
        let type = types.type(of: schema, named: operation.stem + "Request", use: body.kind == .json ? .request : .form)
        if body.kind != .json, type.isScalar || type.isList {
            shapes.context.warn(kind: "form", "a form needs fields, so this body is 'json'", at: schema.location)
            return "json"
        }
        return type.unwrapped.expression
    }

    private func receive(in plan: inout RoutePlan, isSupplied: Bool) {
        let operation = plan.operation
        let payloads = operation.successes.compactMap(\.payload)
        guard let first = payloads.first else { return }
        let isJSON = payloads.allSatisfy { $0.kind == .json }
        var accepted: [String] = []
        for payload in payloads where !accepted.contains(payload.mediaType) { accepted.append(payload.mediaType) }
        if !isJSON || !accepted.contains(where: { $0.hasPrefix("application/json") || $0 == "*/*" }) {
            plan.settings.headers.append(("Accept", .text(accepted.joined(separator: ", "), at: first.location)))
        }
        guard !isSupplied else { return }
        if let stream = operation.stream {
            return StreamTranslator(shapes: shapes, operation: operation).apply(stream, to: &plan)
        }
        var isOptional = payloads.count < operation.successes.count
        var expression = "file"
        if isJSON {
            let variants = operation.successes.compactMap { reply -> ImportedType? in
                guard let payload = reply.payload else { return nil }
                let name = operation.stem + "Response" + (payloads.count > 1 ? reply.status : "")
                return payload.schema.map { types.type(of: $0, named: name, use: .reply) }
                    ?? ImportedType(form: .free, isOptional: true)
            }
            let type = types.union(of: variants, named: operation.stem + "Response", at: first.location)
            isOptional = isOptional || type.isOptional
            expression = type.form == .scalar("data") ? "string" : type.unwrapped.expression
        } else if payloads.allSatisfy({ $0.kind == .text }) {
            let sendsRaw = operation.body.map { $0.kind == .text || $0.kind == .binary } ?? true
            if sendsRaw { (expression, plan.settings.encoding) = ("string", "raw") }
        }
        plan.returns = .text(expression + (isOptional ? "?" : ""), at: first.location)
    }

    private func errorType(of operation: DocumentOperation) -> String? {
        let payloads = operation.failures.compactMap(\.payload).filter {
            $0.kind == .json && (!$0.isXML || operation.repliesInXML)
        }
        var variants: [String: ImportedType] = [:]
        for schema in payloads.compactMap(\.schema) {
            let type = types.type(of: schema, named: operation.stem + "Error", use: .reply).unwrapped
            if type.expression != "json" { variants[type.expression] = type }
        }
        // In one order, so that operations with the same errors share a union.
        let names = variants.keys.sorted()
        guard names.count > 1 else { return names.first }
        let joined = names.map(TypeNames.spelled).joined(separator: "Or")
        let name = joined.count <= 60 ? joined : operation.stem + "Failure"
        return types.union(of: names.compactMap { variants[$0] }, named: name, at: operation.location).expression
    }
}
