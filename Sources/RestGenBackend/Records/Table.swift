import RestGenRuntime
import RestGenWire

/// The values of a resource's placeholders, which keep its records apart.
typealias Scope = [String: String]

/// A resource as the store holds it: records in the wire form of the standard recipe, without write-only fields.
final class Table: Sendable {
    let index: Int
    let resource: Blueprint.Resource
    let object: Blueprint.Object
    /// The fields that are on the model.
    let fields: [Blueprint.Field]
    let layout: RecordLayout
    /// Nil for a singleton.
    let key: Blueprint.Field?
    let scopeNames: [String]
    /// The placeholders that hold a parent's key, as in `/posts/:postID/likes`.
    let scopeRelations: [(name: String, relation: Blueprint.Parent)]
    /// Its parents and its lists of keys.
    let references: [Blueprint.Parent]
    let indexed: IndexedValues
    /// The path of the route that addresses one record by its key.
    let recordPath: PathTemplate?
    /// Whether a route creates or deletes its records.
    let hasLifeCycle: Bool
    /// What the names of its collections start with.
    let escapedName: String

    /// What a singleton's one record is kept under.
    static let singletonKey: String = "-"

    init(index: Int, in blueprint: Blueprint, routes: [Blueprint.Route]) {
        let resource = blueprint.resources[index]
        (self.index, self.resource) = (index, resource)
        object = blueprint.object(resource.type) ?? Blueprint.Object(name: resource.name, fields: [])
        fields = object.fields.filter(\.isOnModel)
        layout = RecordLayout(fields)
        key = fields.first { $0.name == resource.key }
        scopeNames = resource.path.placeholders
        scopeRelations = resource.path.placeholders.compactMap { name in
            let relation = resource.parents.first { relation in
                let key = blueprint.resources[relation.resource].key ?? ""
                return relation.isEnforced && relation.typeField == nil
                    && [relation.foreignKey, relation.name + key].map(\.foldedName).contains(name.foldedName)
            }
            return relation.map { (name, $0) }
        }
        references = resource.references
        indexed = IndexedValues(of: resource, fields: fields, routes: routes)
        recordPath = routes.first { $0.kind != .custom && $0.placeholders.contains { $0.role == .key } }?.path
        hasLifeCycle = routes.contains { $0.kind == .action(.create) || $0.kind == .action(.delete) }
        escapedName = PercentEncoding.escape(resource.name)
    }

    /// Whether keys count up, so that a counter alone keeps them from being used again.
    var hasIntegerKey: Bool { key?.shape.core == .scalar(.int) || key?.shape.core == .scalar(.int64) }

    var name: String { resource.name }

    func field(named name: String) -> Blueprint.Field? { fields.first { $0.name == name } }

    /// `Issue/octocat/hello`. A placeholder that the scope lacks is empty.
    func collection(in scope: Scope) -> String {
        scopeNames.reduce(escapedName) { $0 + "/" + PercentEncoding.escape(scope[$1] ?? "") }
    }

    /// Nil if the scope lacks a placeholder, and so stands for any number of collections.
    func onlyCollection(in scope: Scope) -> String? {
        scopeNames.allSatisfy { scope[$0] != nil } ? collection(in: scope) : nil
    }

    /// Whether a collection is one of this resource's, and agrees with as much of a scope as is given.
    func has(_ collection: String, in scope: Scope) -> Bool {
        guard collection.utf8.starts(with: escapedName.utf8), let values = self.scope(of: collection) else {
            return false
        }
        return zip(scopeNames, values).allSatisfy { scope[$0] ?? $1 == $1 }
    }

    /// Nil if the collection is another resource's.
    func scope(of collection: String) -> [String]? {
        let parts = collection.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map {
            PercentEncoding.decoded($0)
        }
        return parts.first == name ? Array(parts.dropFirst()) : nil
    }

    func keyText(of record: JSONValue) -> String { key.flatMap { $0.text(in: record) } ?? Self.singletonKey }

    func reference(by field: String, to target: Table) -> Blueprint.Parent? {
        references.first { $0.foreignKey == field && $0.resource == target.index }
    }

    /// The keys that a record names by one of `references`, as they stand in a URL.
    func keys(namedBy reference: Blueprint.Parent, in record: JSONValue) -> [String] {
        guard typeWord(for: reference, in: record) == reference.typeWord,
            let field = field(named: reference.foreignKey),
            let value = record[field.path].flatMap(field.shape.plain)
        else { return [] }
        return (value.array ?? [value]).filter { !$0.isNull }.map { $0.string ?? $0.description }
    }

    /// Which resource a record's polymorphic parent is of.
    func typeWord(for reference: Blueprint.Parent, in record: JSONValue) -> String? {
        reference.typeField.flatMap(field(named:))?.text(in: record)
    }

    /// The fields that tie a record to the parent with this plain key, and their wire values.
    func ties(to key: JSONValue, by parent: Blueprint.Parent) -> [RecordFinder.Parent] {
        guard let field = field(named: parent.foreignKey) else { return [] }
        let word = key.isNull ? nil : parent.typeWord.map(JSONValue.string)
        let type: RecordFinder.Parent? = parent.typeField.flatMap(self.field(named:)).map { ($0, word ?? .null) }
        return [(field, field.shape.wire(key) ?? key)] + (type.map { [$0] } ?? [])
    }

    /// A record's key, with its codecs undone.
    func plainKey(of record: JSONValue) -> JSONValue? { key.flatMap { record[$0.path].flatMap($0.shape.plain) } }

    /// The value of each field, and the undeclared members.
    func parts(of record: JSONValue) -> (values: [String: JSONValue], extras: JSONObject) {
        let declared = Set(fields.compactMap(\.path.steps.first))
        let extras = object.extra == nil ? [] : (record.object ?? [:]).filter { !declared.contains(.key($0.key)) }
        return (
            fields.reduce(into: [:]) { $0[$1.name] = record[$1.path] }, JSONObject(extras.map { ($0.key, $0.value) })
        )
    }

    /// A stored record as a recipe lays it out.
    func record(_ stored: JSONValue, as recipe: String?) -> JSONValue {
        guard let others = recipe.flatMap({ object.recipes[$0] })?.filter(\.isOnModel) else { return stored }
        let (values, extras) = parts(of: stored)
        return RecordLayout(others).record(Self.respelled(values, from: fields, to: others), extras: extras)
    }

    /// Values under one recipe's transformers, as they are under another's.
    static func respelled(_ values: [String: JSONValue], from source: [Blueprint.Field], to target: [Blueprint.Field])
        -> [String: JSONValue]
    {
        target.reduce(into: [:]) { result, field in
            guard let value = values[field.name], let old = source.first(where: { $0.name == field.name }) else {
                return
            }
            result[field.name] =
                old.shape == field.shape ? value : old.shape.plain(value).flatMap(field.shape.wire) ?? value
        }
    }
}

extension Blueprint.Field {
    /// The field's value as it stands in a URL; nil if it is null or absent.
    func text(in record: JSONValue) -> String? {
        guard let value = record[path].flatMap(shape.plain), !value.isNull else { return nil }
        return value.string ?? value.description
    }
}
