import RestGenSchema

/// Writes one resource. Whatever an operation does otherwise than its action would is kept as an override.
final class ResourceWriter {
    let name: String
    private(set) var plans: [RoutePlan] = []
    let found: FoundResource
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
    private var ownAccessor: String?
    private var routeNames = TakenNames(Action.allCases.map(\.rawValue) + ["all", "save"])

    /// The member of the client that gives this resource's routes.
    var accessor: String { ownAccessor ?? (found.key == nil ? name : Inflector.plural(name)) }

    /// Nil if the model turns out to be no plain object with a usable key, or is another resource's already.
    init?(_ found: FoundResource, shapes: SchemaInspector, translator: RouteTranslator, taken: inout Set<String>) {
        guard let type = shapes.types.type(of: found.model, named: found.collection.noun, use: .reply).objectName,
            let declaration = shapes.types.declaration(named: type),
            var fields = declaration["fields"]?.entries
        else { return nil }
        if let key = found.key {
            guard let index = fields.firstIndex(where: { $0.key == key.name }), fields[index].key != "none",
                let type = Self.keyType(of: fields[index].value)
            else { return nil }
            let at = fields[index].location
            fields[index].value = fields[index].value.setting([("type", .text(type, at: at)), ("sendsNull", nil)])
            if let pattern = found.resourceName?.pattern {
                fields[index].value = fields[index].value.setting([
                    ("pattern", .text(pattern, at: at)), ("example", nil),
                ])
            }
            keyName = fields[index].key
        }
        let name = found.isCopy ? found.name : type
        guard taken.insert(name).inserted else { return nil }
        (self.name, self.found, self.shapes, self.translator) = (name, found, shapes, translator)
        (self.declaration, self.fields, path) = (declaration, fields, found.collection.text)
        ownAccessor = found.accessor
        writable = WritableFields(found, shapes: shapes)
        requestEnvelope = writable.actions.compactMap { [writable] in writable.bodies[$0.name] }.first?.envelope
        recordEnvelope = found.actions.first { $0.name != "list" && $0.returnsRecord }?.envelope
        markFields()
        plans = writable.actions.map(plan)
        readScope()
        for index in plans.indices { address(&plans[index]) }
    }

    /// Resources may share an accessor only if their scopes tell them apart. Any other is named after its type.
    static func separateAccessors(of resources: [ResourceWriter]) {
        func signature(_ resource: ResourceWriter) -> [String] {
            ([resource.accessor] + resource.scope.map(\.0)).map(KeyFinder.plain)
        }
        var taken = Set(resources.filter { $0.ownAccessor == nil }.map(signature))
        for resource in resources where resource.ownAccessor != nil && !taken.insert(signature(resource)).inserted {
            resource.ownAccessor = nil
        }
    }

    /// The components that `Draft`, `Patch` and the envelopes make needless, unless something else uses them.
    var absorbed: [String] {
        let replies = found.actions.filter(\.returnsRecord).compactMap { $0.operation.soleReply(shapes) }
        return (writable.bodies.values.flatMap(\.schemas) + replies).compactMap {
            shapes.types.reader.view(of: $0).component?.name
        }
    }

    /// Takes in the routes of a group of the same name, unless one lies outside the resource's scope.
    func adopt(_ others: [RoutePlan]) -> Bool {
        guard scope.isEmpty || others.allSatisfy({ $0.operation.address.path.hasPrefix(path) }) else { return false }
        for var plan in others {
            let at = plan.operation.location
            let long = OperationNamer.lower(Words.split(plan.operation.stem))
            plan.name = routeNames.claim(routeNames.contains(plan.name) ? long : plan.name)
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
        let names = writable.actions.map(\.name)
        let usual = keyName == nil ? ["get", "update"] : ["list", "get", "create", "update", "delete"]
        let plural = keyName == nil ? name : Inflector.plural(name)
        let method = writable.actions.first { $0.name == "update" }?.operation.method
        let envelope = [("request", requestEnvelope), ("one", recordEnvelope), ("many", found.list?.envelope)]
        let pagination = found.list?.pagination ?? []
        let head: [(String, Node?)] = [
            ("path", path == "/" + Words.split(plural).joined(separator: "_").lowercased() ? nil : text(path)),
            ("params", .section(scope, at: at)), ("key", keyName == "id" ? nil : text(keyName ?? "none")),
            ("accessor", text(ownAccessor.map { OperationNamer.lower(Words.split($0)) })),
            ("actions", Set(names) == Set(usual) ? nil : .list(names.compactMap(text), at: at)),
            ("suffix", found.suffix.isEmpty ? nil : text(found.suffix)),
            ("update", method == "PATCH" ? nil : text(method)),
            ("envelope", .section(envelope.map { ($0.0, text($0.1)) }, at: at)),
            ("pagination", pagination.count == 1 ? pagination[0].1 : .section(pagination, at: at)),
        ]
        let model = declaration.setting([("fields", Node(.mapping(fields), at: declaration.location))])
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
        for addition in additions {
            let (property, at) = (addition.property, addition.property.schema.location)
            let field = shapes.types.field(property, owner: name, use: .request).setting([
                ("from", addition.name == property.name ? nil : .text(property.name, at: at)),
                ("writeOnly", .plain("true", at: at)),
            ])
            fields.append(Node.Entry(key: addition.name, location: at, value: field))
        }
        for index in fields.indices {
            let field = fields[index]
            let type = (field.value["type"] ?? field.value).text ?? ""
            let marks = writable.marks(for: field.key, type: type, at: field.location)
            if !marks.isEmpty { fields[index].value = field.value.setting(marks) }
        }
    }

    private func plan(_ action: FoundResource.Action) -> RoutePlan {
        let operation = action.operation
        let at = operation.location
        var supplied = RouteTranslator.Supplied(
            body: writable.bodies[action.name] != nil, reply: action.returnsRecord)
        if action.name == "list" { supplied.query = readFilters(of: operation).union(found.list?.parameters ?? []) }
        var plan = translator.plan(operation, supplied: supplied)
        plan.name = action.name
        if action.name == "replace", writable.replacesWithModel { plan.body = .text(name, at: at) }
        if operation.method == "PUT", writable.bodies[action.name]?.isClosed == true,
            !(action.name == "replace" && writable.replacesWithModel)
        {
            plan.overrides.append(("closed", .plain("true", at: at)))
        }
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
        if operation.body != nil { override("request", writable.bodies[action.name]?.envelope, over: requestEnvelope) }
        if action.name != "list", !isEmpty { override("one", action.envelope, over: recordEnvelope) }
        if action.name == "delete", plan.returns?.text?.hasPrefix("list<") == true {
            override("many", nil, over: found.list?.envelope)
            plan.overrides.append(("pagination", .plain("none", at: at)))
        }
        plan.overrides.append(("envelope", .section(envelope, at: at)))
        return plan
    }

    /// A placeholder of the scope cannot share the key's name, so `/posts/{id}/comments` gets `post_id`.
    private func readScope() {
        let own = OperationAddress(path, declared: []).placeholders.map(\.name)
        let plan = plans.first { ResourcePath(of: $0.operation).segments.starts(with: found.collection.segments) }
        var placeholders = (plan?.operation.address.placeholders ?? [])[...]
        var names = TakenNames(own + [keyName].compactMap { $0 })
        for original in own {
            let source = placeholders.popFirst()?.name
            var name = original
            if original == keyName || original == "id" && found.isCopy {
                let owner = ResourcePath(
                    String(path.prefix(upTo: path.firstRange(of: "{\(original)}")?.lowerBound ?? path.endIndex)))
                name = names.claim((Words.split(owner.noun) + [original]).joined(separator: "_").lowercased())
            }
            path = path.replacing("{\(original)}", with: "{\(name)}")
            scope.append((name, plan?.params.first { $0.0 == source }?.1))
        }
    }

    /// An action keeps its path, with the resource's names for the placeholders, if that is not the usual one.
    private func address(_ plan: inout RoutePlan) {
        let operation = plan.operation
        let key = plan.name == "list" || plan.name == "create" ? nil : keyName
        var names = scope.map(\.0).prefix(operation.address.placeholders.count - (key == nil ? 0 : 1))
        if let key { names.append(key) }
        var pieces = operation.address.path.split(omittingEmptySubsequences: false) { $0 == "{" || $0 == "}" }
        for (position, name) in zip(stride(from: 1, to: pieces.count, by: 2), names) { pieces[position] = "{\(name)}" }
        var actual = pieces.joined()
        if let key, let name = found.resourceName {
            actual = "\(name.prefix)/{\(name.span.placeholder(named: key))}" + ResourcePath.suffix(of: operation)
        }
        let isUsual = operation.address.spans.isEmpty && actual == path + (key.map { "/{\($0)}" } ?? "") + found.suffix
        (plan.route, plan.params) = (isUsual ? nil : "\(operation.method) \(actual)", [])
        if !actual.hasSuffix(found.suffix) { plan.overrides.append(("suffix", .plain("none", at: operation.location))) }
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
        if type == "double" { return "int" }
        return ["int", "int64", "string", "uuid"].contains(type) ? type : nil
    }
}
