import RestGenRuntime
import RestGenSchema

/// Creates, changes and deletes records of its own. No other record is addressed, or named as a parent.
extension Verifier {
    private struct OwnRecord {
        let resource: Resource
        let scope: Values
        let key: JSONValue
        let sent: [String: JSONValue]

        var values: Values { scope + [key.scalarText ?? ""] }
    }

    /// Gives the names of the routes that it has dealt with.
    func checkWrites() async -> Set<String> {
        var (made, waiting, tried): ([OwnRecord], [Resource], Set<String>) = (
            [], api.resources.filter { $0.key != nil && $0.route(for: .create) != nil }, []
        )
        func isReady(_ resource: Resource) -> Bool {
            resource.relations.allSatisfy { relation in
                relation.kind != .belongsTo || relation.isOptional
                    || made.contains { $0.resource.model == relation.target }
            }
        }
        while let index = waiting.firstIndex(where: isReady) {
            let resource = waiting.remove(at: index)
            tried.formUnion([Action.create, .update, .delete].compactMap(resource.route(for:)).map(api.fullName))
            guard let record = await create(resource, parents: made) else { continue }
            made.append(record)
            await change(record)
        }
        for route in waiting.compactMap({ $0.route(for: .create) }) {
            report.skip(api.fullName(of: route), "it needs a parent, and none could be made")
        }
        for record in made.reversed() {
            guard let route = record.resource.route(for: .delete) else { continue }
            let deletion = endpoint(route, record.values, despiteHalt: true)
            guard let deletion, case .success = await call(route, deletion, isSure: true) else {
                report.add(
                    .warning,
                    "the \(record.resource.name) \(record.key) that was made for this check is still on the server",
                    at: route.location, kind: "left")
                continue
            }
            if let get = record.resource.route(for: .get), let probe = endpoint(get, record.values),
                (try? await client.exists(probe)) == true
            {
                report.add(
                    .warning, "the \(record.resource.name) \(record.key) can still be read after its delete",
                    at: route.location, kind: "left")
            }
        }
        return tried
    }

    private func create(_ resource: Resource, parents: [OwnRecord]) async -> OwnRecord? {
        guard let route = resource.route(for: .create) else { return nil }
        func skip(_ why: String) -> OwnRecord? {
            report.skip(api.fullName(of: route), why)
            return nil
        }
        let scope = route.path.placeholders.compactMap { given($0) }
        guard let get = resource.route(for: .get), let delete = resource.route(for: .delete),
            [get, delete].allSatisfy({ $0.placeholders.count == scope.count + 1 })
                || scope.count < route.placeholders.count
        else {
            return skip("without 'get' and 'delete', a record could not be checked and removed again")
        }
        guard scope.count == route.placeholders.count else {
            return skip("its path needs values; pass --param for each placeholder")
        }
        guard route.body?.part == .draft else { return skip("its body is not the resource's draft") }
        var (sent, examples): ([String: JSONValue], [String: JSONValue]) = ([:], [:])
        for field in fields(of: route) where field.isOnDraft {
            if let relation = resource.relations.first(where: {
                $0.kind == .belongsTo && [$0.foreignKey, $0.typeField].contains(field.name)
            }) {
                let parent = parents.first { $0.resource.model == relation.target }
                sent[field.name] =
                    field.name == relation.foreignKey
                    ? parent?.key : parent.flatMap { _ in relation.alternatives.first.map { .string($0.word) } }
            } else if isPlain(field, of: resource) {
                sent[field.name] = sample(field, of: resource, salt: 0)
                if !field.constraints.isUnique, field.name != resource.key?.field {
                    examples[field.name] = field.example
                }
            } else if !field.drafted.shape.isOptional, field.defaultValue == nil {
                return skip("\(field.name.quoted) is a file, or may name a record that is not ours")
            }
        }
        if let chosen = resource.key.flatMap({ sent[$0.field] })?.scalarText {
            guard let probe = endpoint(get, scope + [chosen]), await isAbsent(probe) else {
                return skip("the key that was made up for it may be taken")
            }
        }
        guard let endpoint = endpoint(route, scope) else { return nil }
        var result = await call(
            route, sending(sent, by: route, endpoint), isSure: false, expectsRefusal: !examples.isEmpty)
        // An example comes second, since a record on the server may have been made from it.
        if case .failure(let error) = result, error.isRefusal, !examples.isEmpty {
            sent.merge(examples) { $1 }
            result = await call(route, sending(sent, by: route, endpoint), isSure: false)
        } else {
            examples = [:]
        }
        guard case .success(let reply) = result else { return nil }
        let named = field(resource.key?.field, of: route).flatMap { reply.value?[$0.path] }
        guard
            let key = named ?? resource.key.flatMap({ sent[$0.field] })
                ?? (try? reply.exchange.locationKey()).map(JSONValue.string), key.scalarText != nil
        else {
            fault(
                "the reply has neither the new record's key nor a Location, so that record is still on the server",
                of: route)
            return nil
        }
        // Some servers answer a create with a record that they have already.
        let isKnown = listings.contains {
            $0.route.resource == resource.model
                && $0.items.contains(where: { [route = $0.route] in self.key(of: $0, in: route) == key.scalarText })
        }
        let record = OwnRecord(resource: resource, scope: scope, key: key, sent: sent)
        let marks = fields(of: route).filter {
            $0.isOnModel && $0.shape.unwrapped == .scalar(.string) && sent[$0.name] != nil && examples[$0.name] == nil
        }
        let (stored, layout) = named == nil ? (await fetch(record, by: get), get) : (reply.value, route)
        let found = marks.filter { mark in
            field(mark.name, of: layout).flatMap { stored?[$0.path]?.string?.lowercased() }
                == sent[mark.name]?.string?.lowercased()
        }
        let isCreated = reply.exchange.response.status == 201
        // A pattern or a tight length may leave so few texts that an older record has the same.
        let isUnlikeOthers =
            examples.isEmpty && found.contains { $0.constraints.pattern == nil && $0.constraints.maxLength ?? 8 >= 8 }
        guard !isKnown, marks.isEmpty ? isCreated && named != nil : isUnlikeOthers || isCreated && !found.isEmpty else {
            report.add(
                .warning,
                "the \(resource.name) \(key) that the server answered a create with may be a record that it had before, so it was left there",
                at: route.location, kind: "left")
            return skip("it could not be shown that the record is new")
        }
        return record
    }

    private func change(_ record: OwnRecord) async {
        guard let get = record.resource.route(for: .get), var stored = await fetch(record, by: get),
            let route = record.resource.route(for: .update), route.body?.part == .patch
        else { return }
        let writable = fields(of: route).filter {
            $0.isOnPatch && $0.isOnModel && isPlain($0, of: record.resource) && $0.name != record.resource.key?.field
        }
        func value(_ name: String, in json: JSONValue) -> JSONValue {
            field(name, of: get).flatMap { json[$0.path] } ?? .null
        }
        func source(_ field: Blueprint.Field) -> Field? { api.object(record.resource.model)?.field(named: field.name) }
        func update(_ field: Blueprint.Field, to new: JSONValue, as check: String) async -> JSONValue? {
            guard let endpoint = endpoint(route, record.values) else { return nil }
            let whole = route.method == .put && !route.merges ? stored : nil
            guard
                case .success = await call(
                    route, sending([field.name: new], over: whole, by: route, endpoint), isSure: new.isNull, as: check)
            else { return nil }
            return await fetch(record, by: get)
        }
        for field in writable where record.sent[field.name]?.isNull == false && value(field.name, in: stored).isNull {
            fault(
                "the server drops \(field.name.quoted) from a create; it may be 'readOnly'", of: get,
                at: source(field)?.location, kind: field.name)
        }
        let changes = writable.lazy.compactMap { field in
            (1...8).lazy.map { self.sample(field, of: record.resource, salt: $0) }.first {
                $0 != record.sent[field.name]
            }.map { (field: field, value: $0) }
        }
        // A required field goes first, since a server that takes the body for the whole record would refuse any other.
        if let (field, new) = changes.first(where: { !$0.field.shape.isOptional && $0.field.defaultValue == nil })
            ?? changes.first,
            let after = await update(field, to: new, as: "a change to \(field.name.quoted)")
        {
            if value(field.name, in: after) == value(field.name, in: stored) {
                fault(
                    "the server ignores a change to \(field.name.quoted); it may be 'readOnly'", of: route,
                    at: source(field)?.location, kind: field.name)
            }
            let lost = writable.filter {
                $0.name != field.name && value($0.name, in: after) != value($0.name, in: stored)
                    && [.null, "", [], false, 0, $0.defaultValue].contains(value($0.name, in: after))
            }
            if !lost.isEmpty {
                let cure = route.method == .put ? "remove 'merges'" : "say 'update: PUT'"
                fault(
                    "a change to \(field.name.quoted) alone wipes \(lost.map(\.name.quoted).joined(separator: ", ")); \(cure)",
                    of: route, kind: "wipes")
            }
            stored = after
        }
        for field in writable
        where field.shape.isOptional && source(field)?.sendsNull != .never && !value(field.name, in: stored).isNull {
            guard let after = await update(field, to: .null, as: "null for \(field.name.quoted)") else { continue }
            if value(field.name, in: after) == value(field.name, in: stored) {
                fault(
                    "null does not clear \(field.name.quoted)", of: route, at: source(field)?.location, kind: field.name
                )
            }
            stored = after
        }
    }

    private func fetch(_ record: OwnRecord, by get: Route) async -> JSONValue? {
        guard let endpoint = endpoint(get, record.values) else { return nil }
        return try? await call(get, endpoint, isSure: true).get().value
    }

    private func isAbsent(_ endpoint: RESTEndpoint) async -> Bool { (try? await client.exists(endpoint)) == false }

    private func fields(of route: Route) -> [Blueprint.Field] {
        let object = route.resource.flatMap { reader.blueprint.object($0.index) }
        return route.body?.recipe.flatMap { object?.recipes[$0] } ?? object?.fields ?? []
    }

    /// Whether a made-up value is harmless: it is no file, and nothing in it looks like the key of another record.
    private func isPlain(_ field: Blueprint.Field, of resource: Resource) -> Bool {
        guard field.name != resource.key?.field else { return true }
        func namesRecord(_ key: String) -> Bool { ["id", "ids"].contains(Words.split(key).last?.lowercased()) }
        var pending = [sample(field, of: resource, salt: 0)]
        while let value = pending.popLast() {
            if value.object?.keys.contains(where: namesRecord) == true { return false }
            pending += value.array ?? value.object?.values ?? []
        }
        return field.shape.core != .scalar(.file) && !namesRecord(field.name)
            && !resource.relations.contains {
                [$0.foreignKey, $0.typeField, $0.attributesField].contains(field.name)
                    && ($0.kind == .belongsTo || $0.kind == .keys || $0.attributesField == field.name)
            }
    }

    private func sample(_ field: Blueprint.Field, of resource: Resource, salt: Int) -> JSONValue {
        var constraints = field.constraints
        // Text that no other record has shows which record is ours.
        if field.name == resource.key?.field || field.shape.unwrapped == .scalar(.string) {
            constraints.isUnique = true
        }
        // True and not the default, so that a wipe shows.
        if salt == 0, field.shape.unwrapped == .scalar(.bool) { return .bool(field.defaultValue != true) }
        return synthesizer.value(of: field.shape, named: field.name, constraints: constraints, salt: firstSalt + salt)
    }

    private func sending(
        _ values: [String: JSONValue], over stored: JSONValue? = nil, by route: Route, _ endpoint: RESTEndpoint
    ) -> RESTEndpoint {
        var body = stored ?? [:]
        if route.isClosed, let members = stored?.object {
            let known = Set(fields(of: route).filter(\.isOnPatch).compactMap(\.path.steps.first))
            body = .object(JSONObject(members.filter { known.contains(.key($0.key)) }.map { ($0.key, $0.value) }))
        }
        for field in fields(of: route) { if let value = values[field.name] { body.set(value, at: field.path) } }
        return route.body?.encoding == .form
            ? endpoint.form(body) : route.body?.encoding == .multipart ? endpoint.multipart(body) : endpoint.json(body)
    }
}
