import RestGenSchema

/// Writes one resource. Whatever an operation does otherwise than its action would is kept as an override.
final class ResourceWriter {
    let name: String
    private(set) var plans: [RoutePlan] = []
    private let found: FoundResource
    private let shapes: SchemaInspector
    private let translator: RouteTranslator
    private let writable: WritableFields
    private var fields: [Node.Entry]
    private let declaration: Node
    private var keyName: String?
    private var path: String
    /// The placeholders of `path`, each with its entry of `params`.
    private var scope: [(String, Node?)] = []
    private var filters: [(name: String, keys: [(String, Node?)])] = []
    private var query: [(String, Node?)] = []
    private var requestEnvelope: String?
    private var recordEnvelope: String?

    /// The member of the client that gives this resource's routes, in lower case.
    var accessor: String { (found.key == nil ? name : Inflector.plural(name)).lowercased() }

    /// Nil if the model turns out to be no plain object with a usable key, or is another resource's already.
    init?(_ found: FoundResource, shapes: SchemaInspector, translator: RouteTranslator, taken: inout Set<String>) {
        guard let name = found.name(in: shapes.types), let declaration = shapes.types.declaration(named: name),
            var fields = declaration["fields"]?.entries
        else { return nil }
        if let key = found.key {
            guard let index = fields.firstIndex(where: { $0.key == key.name }), fields[index].key != "none",
                let type = Self.keyType(of: fields[index].value)
            else { return nil }
            let at = fields[index].location
            fields[index].value = fields[index].value.setting([("type", .text(type, at: at)), ("sendsNull", nil)])
            keyName = fields[index].key
        }
        guard taken.insert(name).inserted else { return nil }
        (self.name, self.found, self.shapes, self.translator) = (name, found, shapes, translator)
        (self.declaration, self.fields, path) = (declaration, fields, found.path)
        writable = WritableFields(found, shapes: shapes)
        requestEnvelope = found.actions.lazy.compactMap { [writable] in writable.envelopes[$0.name] }.first ?? nil
        recordEnvelope = found.actions.first { $0.name != "list" && $0.returnsRecord }?.envelope
        markFields()
        plans = found.actions.map(plan)
    }

    /// The components that `Draft`, `Patch` and the envelopes make needless, unless something else uses them.
    var absorbed: [String] {
        let replies = found.actions.filter(\.returnsRecord).compactMap { $0.operation.soleReply(shapes) }
        return (writable.schemas + replies).compactMap { shapes.types.reader.view(of: $0).component?.name }
    }

    /// Takes in the routes of a group of the same name, unless one lies outside the resource's scope.
    func adopt(_ others: [RoutePlan]) -> Bool {
        guard scope.isEmpty || others.allSatisfy({ $0.operation.address.path.hasPrefix(path) }) else { return false }
        var names = TakenNames(["list", "get", "create", "update", "delete", "replace", "exists", "all", "save"])
        for var plan in others {
            let at = plan.operation.location
            let long = OperationNamer.lower(Words.split(plan.operation.stem))
            plan.name = names.claim(names.contains(plan.name) ? long : plan.name)
            plan.params = placeholders(of: &plan)
            // These are inherited by any route that returns the resource.
            let mayInherit = [name, "list<\(name)>"].contains { [$0, $0 + "?"].contains(plan.returns?.text) }
            let hasEnvelope = requestEnvelope ?? recordEnvelope ?? found.list?.envelope != nil
            let none = Node.plain("none", at: at)
            plan.overrides = [
                ("suffix", plan.operation.address.path.hasSuffix(found.suffix) ? nil : none),
                ("envelope", mayInherit && hasEnvelope ? none : nil),
                ("pagination", mayInherit && found.list?.pagination.isEmpty == false ? none : nil),
            ]
            plan.pages?.inherited = found.list?.pagination ?? []
            plans.append(plan)
        }
        return true
    }

    func node(under outer: RouteSettings) -> Node {
        let at = found.actions.first?.operation.location ?? declaration.location
        func text(_ value: String?) -> Node? { value.map { .text($0, at: at) } }
        let shared = RouteSettings.shared(by: plans.map(\.settings), under: outer)
        let names = found.actions.map(\.name)
        let usual = keyName == nil ? ["get", "update"] : ["list", "get", "create", "update", "delete"]
        let plural = keyName == nil ? name : Inflector.plural(name)
        let method = found.actions.first { $0.name == "update" }?.operation.method
        let envelope = [("request", requestEnvelope), ("one", recordEnvelope), ("many", found.list?.envelope)]
        let pagination = found.list?.pagination ?? []
        let head: [(String, Node?)] = [
            ("path", path == "/" + Words.split(plural).joined(separator: "_").lowercased() ? nil : text(path)),
            ("params", .section(scope, at: at)), ("key", keyName == "id" ? nil : text(keyName ?? "none")),
            ("actions", names == usual ? nil : .list(names.compactMap(text), at: at)),
            ("suffix", found.suffix.isEmpty ? nil : text(found.suffix)),
            ("update", method == "PATCH" ? nil : text(method)),
            ("envelope", .section(envelope.map { ($0.0, text($0.1)) }, at: at)),
            ("pagination", pagination.count == 1 ? pagination[0].1 : .section(pagination, at: at)),
        ]
        let model = SchemaAssembler.styled(
            declaration.setting([("fields", Node(.mapping(fields), at: declaration.location))]),
            translator.formStyles[name] ?? [:])
        let tail: [(String, Node?)] = [
            (
                "filters",
                filters.isEmpty
                    ? nil
                    : filters.allSatisfy { $0.keys.allSatisfy { $0.1 == nil } }
                        ? .list(filters.compactMap { text($0.name) }, at: at)
                        : .map(filters.map { ($0.name, .map($0.keys, at: at)) }, at: at)
            ),
            ("query", .section(query, at: at)),
            ("routes", .section(plans.map { ($0.name, $0.node(under: shared)) }, at: at)),
        ]
        let described: [(String, Node?)] = (model.entries ?? []).map { ($0.key, $0.value) }
        return .map(
            described.filter { $0.0 == "doc" } + head + shared.keys(under: outer, at: at)
                + described.filter { $0.0 != "doc" } + tail, at: declaration.location)
    }

    /// Any placeholder of the key's name would be taken for the key, so one that stands elsewhere is renamed.
    private func placeholders(of plan: inout RoutePlan) -> [(String, Node?)] {
        let (address, params) = (plan.operation.address, plan.params)
        var names = TakenNames(address.placeholders.map { $0.name })
        return address.placeholders.map { name, _ in
            let written = params.first { $0.0 == name }?.1
            if scope.contains(where: { $0.0 == name }) { return (name, nil) }
            guard name == keyName else { return (name, written) }
            guard address.path.hasPrefix("\(path)/{\(name)}") else {
                let before = address.path.split(separator: "/").prefix { !$0.contains("{\(name)}") }.last ?? "other"
                let words = Words.split(Inflector.singular(String(before))) + Words.split(name)
                let renamed = names.claim(OperationNamer.lower(words))
                plan.route = plan.route?.replacing("{\(name)}", with: "{\(renamed)}")
                return (renamed, written)
            }
            return (name, written ?? .text("string", at: plan.operation.location))
        }
    }

    private func markFields() {
        let additions = writable.additions
        fields.removeAll { field in additions.contains { $0.name == field.key } }
        for property in additions {
            let at = property.schema.location
            let field = shapes.types.field(property, owner: name, use: .request)
            fields.append(
                Node.Entry(
                    key: property.name, location: at, value: field.setting([("writeOnly", .plain("true", at: at))])))
        }
        for index in fields.indices {
            if writable.refusesNull(fields[index].key),
                (fields[index].value["type"] ?? fields[index].value).text?.hasSuffix("?") == true
            {
                fields[index].value = fields[index].value.setting([
                    ("sendsNull", .plain("never", at: fields[index].location))
                ])
            }
            let marks = writable.marks(for: fields[index].key, at: fields[index].location)
            guard !marks.isEmpty else { continue }
            let isUnsent = marks.count == 1
            fields[index].value = fields[index].value.setting(marks + (isUnsent ? [("writeOnly", nil)] : []))
        }
    }

    private func plan(_ action: FoundResource.Action) -> RoutePlan {
        let operation = action.operation
        let at = operation.location
        var supplied = RouteTranslator.Supplied(
            body: writable.envelopes[action.name] != nil, reply: action.returnsRecord)
        if action.name == "list" { supplied.query = readFilters(of: operation).union(found.list?.parameters ?? []) }
        var plan = translator.plan(operation, supplied: supplied)
        if action.name == found.actions.first?.name { readScope(from: plan) }
        (plan.name, plan.route, plan.params) = (action.name, nil, [])
        if action.name == "list" {
            func isOptional(_ pair: (String, Node?)) -> Bool {
                (pair.1?["type"] ?? pair.1)?.text?.hasSuffix("?") == true
            }
            query = plan.query.filter(isOptional).map { name, node in
                guard let assumed = assumed(name, in: operation), let node else { return (name, node) }
                return (name, node.setting([("assumed", assumed)]))
            }
            plan.query.removeAll(where: isOptional)
            if found.list?.isOptional == true { plan.returns = .text("list<\(name)>?", at: at) }
        }
        let isEmpty = !action.returnsRecord && plan.returns == nil
        translator.setStatus(of: &plan, usual: action.name == "create" ? "201" : isEmpty ? "204" : "200")
        if isEmpty, action.name != "delete" { plan.returns = .plain("none", at: at) }
        var envelope: [(String, Node?)] = []
        func override(_ key: String, _ wanted: String?, over inherited: String?) {
            if wanted != inherited {
                envelope.append((key, wanted.map { .text($0, at: at) } ?? .plain("none", at: at)))
            }
        }
        if operation.body != nil { override("request", writable.envelopes[action.name] ?? nil, over: requestEnvelope) }
        if action.name != "list", !isEmpty { override("one", action.envelope, over: recordEnvelope) }
        if action.name == "delete", plan.returns?.text?.hasPrefix("list<") == true {
            override("many", nil, over: found.list?.envelope)
            plan.overrides.append(("pagination", .plain("none", at: at)))
        }
        plan.overrides.append(("envelope", .section(envelope, at: at)))
        return plan
    }

    /// A placeholder of the scope cannot share the key's name, so `/posts/{id}/comments` gets `post_id`.
    private func readScope(from plan: RoutePlan) {
        var placeholders = plan.operation.address.placeholders[...]
        let own = OperationAddress(found.path, declared: []).placeholders.map(\.name)
        for original in own {
            let source = placeholders.popFirst()?.name
            var name = original
            while name == keyName || (name != original && own.contains(name)) { name = "parent_" + name }
            path = path.replacing("{\(original)}", with: "{\(name)}")
            scope.append((name, plan.params.first { $0.0 == source }?.1))
        }
    }

    /// A parameter is a filter if it has the name and the type of a field.
    private func readFilters(of operation: DocumentOperation) -> Set<String> {
        var names: Set<String> = []
        for parameter in operation.parameters where parameter.place == "query" && !parameter.isRequired {
            guard let schema = parameter.schema, shapes.isScalar(schema),
                found.list?.parameters.contains(parameter.name) != true,
                let property = found.properties.first(where: { $0.name == parameter.name && !$0.isWriteOnly }),
                shapes.match(property.schema, schema),
                !["byte", "binary"].contains(shapes.core(schema)?["format"]?.text?.lowercased()),
                let field = fields.first(where: { $0.key == parameter.name })
            else { continue }
            // Text may be searched and not compared, and may have a word that stands for every value.
            let (at, core) = (parameter.node.location, shapes.core(schema))
            let isText = shapes.kind(schema) == "string" && core?["enum"] == nil && core?["format"]?.text != "uuid"
            let assumed = assumed(parameter.name, in: operation)
            let words = [assumed, parameter.node["description"]].flatMap { ($0?.text ?? "").split { !$0.isLetter } }
            let all = isText ? words.first { ["all", "any"].contains($0.lowercased()) } : nil
            filters.append(
                (
                    field.key,
                    [
                        ("assumed", assumed), ("all", all.map { .text(String($0), at: at) }),
                        ("exact", isText ? .plain("false", at: at) : nil),
                    ]
                ))
            names.insert(parameter.name)
        }
        return names
    }

    private func assumed(_ name: String, in operation: DocumentOperation) -> Node? {
        let schema = operation.parameters.first { $0.place == "query" && $0.name == name }?.schema
        guard let node = schema?["default"] ?? schema.flatMap(shapes.core)?["default"], !node.isNull,
            let text = node.text, !text.isEmpty
        else { return nil }
        return .text(text, at: node.location)
    }

    /// A record that a path addresses has its key, even where the document marks nothing as required.
    private static func keyType(of field: Node) -> String? {
        guard let written = (field["type"] ?? field).text else { return nil }
        let type = written.hasSuffix("?") ? String(written.dropLast()) : written
        return ["int", "int64", "string", "uuid"].contains(type) ? type : nil
    }
}
