import RestGenJSON
import RestGenSchema

/// Reads replies as a generated client would, and says which line of the schema each fault is about.
struct ReplyReader: Sendable {
    let api: API
    let blueprint: Blueprint

    /// The keys of secret fields. Nothing below one is shown.
    private let secrets: Set<JSONPath.Step>

    init(_ api: API) {
        let blueprint = api.wire
        (self.api, self.blueprint) = (api, blueprint)
        secrets = Set(
            api.types.indices.flatMap { type -> [JSONPath.Step] in
                let object = blueprint.object(type)
                let fields = (object?.fields ?? []) + (object?.recipes ?? [:]).values.joined()
                return fields.filter { api.object(TypeID(type))?.field(named: $0.name)?.isSecret == true }.compactMap(
                    \.path.steps.last)
            })
    }

    /// Gives the reply out of its envelope, if it has that much. `request` says what was asked, for messages.
    @discardableResult
    func read(_ body: [UInt8], of route: Route, request: String, into report: inout Report) -> JSONValue? {
        guard let result = route.result, !result.isRaw, !result.isStream else { return nil }
        let (name, lead) = (api.fullName(of: route), "\(api.fullName(of: route)) (\(request))")
        report.replyCount += 1
        func fail(_ message: String) -> JSONValue? {
            report.add(.error, "\(lead): \(message)", at: route.location, kind: name)
            return nil
        }
        guard body.contains(where: { $0 > 0x20 }) else {
            // The client then fetches the record.
            let isFetched = route.kind != .custom && route.method != .get
            return result.shape.isOptional || isFetched ? nil : fail("the reply has no body")
        }
        guard let root = try? body.withUnsafeBytes({ try JSONValue(parsing: $0) }) else {
            return result.shape.unwrapped == .scalar(.string) && result.envelope == nil
                ? nil : fail("the reply is not JSON")
        }
        guard let value = result.envelope.map({ root[$0] }) ?? root else {
            let keys =
                root.object.map { "has the keys " + $0.keys.prefix(8).map(\.quoted).joined(separator: ", ") }
                ?? "is \(root.kind.phrase)"
            return result.shape.isOptional
                ? nil : fail("the reply has no envelope '\(result.envelope?.description ?? "")'; it \(keys)")
        }
        var own = blueprint
        if let recipe = result.recipe, case .named(let type) = Self.innermost(result.shape),
            var object = blueprint.object(type)
        {
            object.fields = object.recipes[recipe] ?? object.fields
            own.types[type] = .object(object)
        }
        let (checked, faults) = ValueChecker.run(as: .client, types: own.definition) {
            try $0.check(value, as: result.shape)
        }
        for fault in faults {
            let field = fault.owner.flatMap { owner in
                own.object(owner.type)?.fields.filter { fault.path.dropFirst(owner.depth).starts(with: $0.path.steps) }
                    .max { $0.path.steps.count < $1.path.steps.count }
                    .flatMap { api.object(TypeID(owner.type))?.field(named: $0.name) }
            }
            let place = JSONPath(steps: (result.envelope?.steps ?? []) + fault.path)
            let found =
                value[JSONPath(steps: fault.path)].map {
                    ", but is " + Self.shown($0, isSecret: fault.path.contains(where: secrets.contains))
                } ?? ", but is absent"
            let subject =
                (place.steps.isEmpty ? "the reply" : "'\(place)'")
                + (field.map { " (the field \($0.name.quoted))" } ?? "")
            report.add(
                .error, "\(lead): \(subject) \(fault.message)\(found)", at: field?.location ?? route.location,
                kind: name + fault.message)
        }
        if let checked { noteUnknownKeys(in: checked, into: &report) }
        return value
    }

    private func noteUnknownKeys(in whole: CheckedValue, into report: inout Report) {
        var pending: [(value: CheckedValue, tags: [String])] = [(whole, [])]
        while let (value, tags) = pending.popLast() {
            switch value {
            case .plain: break
            case .list(let items): pending += items.map { ($0, []) }
            case .map(let members): pending += members.map { ($0.value, []) }
            case .variant(_, let tag, let inner): pending.append((inner, tags + tag.keys))
            case .object(let object):
                pending += object.values.values.map { ($0, []) }
                guard blueprint.object(object.type)?.extra == nil else { continue }
                let known = Set(
                    (object.fields + (blueprint.object(object.type)?.fields ?? [])).compactMap(\.path.steps.first))
                for key in object.given.object?.keys ?? [] where !known.contains(.key(key)) && !tags.contains(key) {
                    report.add(
                        .note, "the server also sends \(key.quoted), which \(object.name.quoted) lacks",
                        at: api.types[object.type].location, kind: key)
                }
            }
        }
    }

    private static func innermost(_ shape: Shape) -> Shape {
        switch shape {
        case .list(let inner), .map(let inner), .optional(let inner): innermost(inner)
        case .scalar, .named, .coded: shape
        }
    }

    private static func shown(_ value: JSONValue, isSecret: Bool) -> String {
        isSecret || value.object != nil || value.array != nil || value.description.count > 32
            ? value.kind.phrase : value.description
    }
}
