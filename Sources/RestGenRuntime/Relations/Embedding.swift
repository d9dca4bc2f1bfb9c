/// A coder of any type, as a way to the records that its values hold.
protocol RecordSearch: AnyObject {
    /// The model or union that it codes; nil for a scalar or a container.
    var namedType: Any.Type? { get }
    var innerCoders: [any RecordSearch] { get }
    /// The values directly inside some JSON, each with its coder.
    func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)]
}

/// A record that came inside or beside another reply's data.
package struct RecordCopy: Sendable {
    package let type: any RESTRecord.Type
    package let scope: [String]
    package let key: any RESTValue
    package let json: JSONValue
    /// Whether it was asked for as a relation. An embedded one may lack any optional field.
    package let isIncluded: Bool
}

/// Finds the records that are embedded in other values. Those of a resource with placeholders are not among them, since
/// nothing says which scope they are from.
package enum Embedding {
    private static let reach: Locked<[ObjectIdentifier: Set<ObjectIdentifier>]> = Locked([:])
    private static let holders: Locked<[ObjectIdentifier: Bool]> = Locked([:])

    /// Whether a value of this type can have a record below its top.
    package static func isPossible<Value: RESTValue>(in type: Value.Type) -> Bool {
        if let known = holders.withLock({ $0[ObjectIdentifier(type)] }) { return known }
        let answer = Value.restCoder.innerCoders.contains { !resources(in: $0).isEmpty }
        holders.withLock { $0[ObjectIdentifier(type)] = answer }
        return answer
    }

    /// The records below the top of some JSON, outermost first.
    package static func copies<Value: RESTValue>(in json: JSONValue, of type: Value.Type, recipe: AnyRecipe?)
        -> [RecordCopy]
    {
        guard isPossible(in: type) else { return [] }
        var pending = (recipe.map(Value.restCoder.applying) ?? Value.restCoder).parts(of: json)[...]
        var found: [RecordCopy] = []
        while let (coder, json) = pending.popFirst() {
            if let type = resource(coder.namedType), let key = type.restKey(in: json, recipe: nil) {
                found.append(RecordCopy(type: type, scope: [], key: key, json: json, isIncluded: false))
            }
            pending += coder.parts(of: json)
        }
        return found
    }

    /// The value with each embedded record as `newest` has it.
    package static func refreshed<Value: RESTValue>(_ value: Value, by newest: @escaping Refresh.Lookup) -> Value {
        Value.restCoder.refreshed(value, Refresh(newest: newest, isAtTop: value is any RESTRecord))
    }

    /// A copy without the nulls and empty lists that stand for relations which the server has not loaded.
    package static func withoutEmptyLinks<Model: RESTModel>(_ json: JSONValue, of type: Model.Type) -> JSONValue {
        guard isPossible(in: type), var members = json.object else { return json }
        for field in Model.plan.fields where !resources(in: field.access.search).isEmpty {
            guard field.path?.steps.count == 1, case .key(let key)? = field.path?.steps.first else { continue }
            if members[key] == .null || members[key] == [] { members[key] = nil }
        }
        return .object(members)
    }

    static func resource(_ type: Any.Type?) -> (any RESTResource.Type)? {
        (type as? any RESTResource.Type).flatMap { $0.restRecord.scope.isEmpty ? $0 : nil }
    }

    /// The resources that a coder's values can be or hold.
    static func resources(in coder: any RecordSearch) -> Set<ObjectIdentifier> {
        guard let name = coder.namedType.map(ObjectIdentifier.init) else {
            return coder.innerCoders.first.map(resources) ?? []
        }
        if let known = reach.withLock({ $0[name] }) { return known }
        var (pending, seen, found) = ([coder], Set<ObjectIdentifier>(), Set<ObjectIdentifier>())
        while let next = pending.popLast() {
            if let type = next.namedType {
                guard seen.insert(ObjectIdentifier(type)).inserted else { continue }
                if resource(type) != nil { found.insert(ObjectIdentifier(type)) }
            }
            pending += next.innerCoders
        }
        reach.withLock { $0[name] = found }
        return found
    }
}

/// The state of one pass that brings embedded records up to date.
package struct Refresh {
    /// The newest value of a record. If that is itself partial, `source` is the JSON that it last came in.
    package typealias Lookup = (any RESTResource) -> (value: any RESTResource, source: JSONValue?)?

    let newest: Lookup
    var isAtTop: Bool
    /// How many more models deep it goes. This bounds the stack.
    var levels: Int = 48
    /// Whether it looks inside records.
    var entersRecords: Bool = true
    /// Whether it has come through a link that the copy did not have.
    var hasStrayed: Bool = false
}

extension Plan where Model: RESTModel {
    func refreshed(_ value: Model, _ outer: Refresh) -> Model {
        guard outer.levels > 0 else { return value }
        var inner = outer
        (inner.isAtTop, inner.levels) = (false, outer.levels - 1)
        let record = outer.isAtTop || Embedding.resource(Model.self) == nil ? nil : value as? any RESTResource
        let found = record.flatMap(outer.newest)
        let newest = found?.value as? Model ?? value
        guard record == nil || outer.entersRecords, Embedding.isPossible(in: Model.self) || newest != value else {
            return value
        }
        let result = try? build { field in
            let isLacking = found?.source.map { json in field.path.flatMap { json[$0] } == nil } ?? false
            let source = isLacking && field.access.isUnset(in: newest) ? value : newest
            let reach = Embedding.resources(in: field.access.search)
            guard found != nil, reach.contains(ObjectIdentifier(Model.self)) else {
                return field.access.exact(in: source, reach.isEmpty ? nil : inner)
            }
            // This field can lead back here, so the copy keeps its own shape. Following the newest could go on for ever.
            let own = Self.keys(in: field, of: value)
            guard !own.isEmpty, !outer.hasStrayed, own != Self.keys(in: field, of: source) else {
                return field.access.exact(in: value, inner)
            }
            var strayed = inner
            strayed.hasStrayed = true
            return field.access.exact(in: source, strayed)
        }
        return result ?? value
    }

    private static func keys(in field: Field<Model>, of model: Model) -> [String] {
        var keys: [String] = []
        let note: Refresh.Lookup = {
            keys.append($0.restAnyKey.restText)
            return nil
        }
        _ = field.access.exact(in: model, Refresh(newest: note, isAtTop: false, entersRecords: false))
        return keys
    }
}
