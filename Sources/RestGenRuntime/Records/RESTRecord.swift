/// The model of a resource, with or without a key.
public protocol RESTRecord: RESTModel {
    /// What the schema says about the resource beyond its fields. Only generated code supplies it.
    @_documentation(visibility: internal)
    static var restRecord: RESTRecordInfo { get }
}

/// The facts that a live store needs about a resource. Generated code builds it; fields go by their Swift names.
@_documentation(visibility: internal)
public struct RESTRecordInfo: Sendable {
    package let scope: [String]
    /// The relations whose keys are on this record.
    package let parents: [RESTRelation]
    package let relations: [RESTRelation]
    package let batch: (parameter: String, style: RESTListStyle, limit: Int)?
    package let filters: [String]
    package let parameters: [String]
    package let sorts: [String: String]
    package let assumed: [String]

    /// `scope` has the placeholders of its path, `parents` its foreign keys, `filters` and `parameters` the members of
    /// its `Query` that do and do not match a field, `assumed` those that the server applies when they are not
    /// set, and `sorts` the field of each wire word. `relations` has those of which there is more to say than a
    /// foreign key, and `batch` the way to list several keys.
    public init(
        scope: [String] = [], parents: KeyValuePairs<String, any RESTRecord.Type> = [:], filters: [String] = [],
        parameters: [String] = [], assumed: [String] = [], sorts: [String: String] = [:],
        relations: [RESTRelation] = [], batch: (String, RESTListStyle, Int)? = nil
    ) {
        (self.scope, self.filters, self.parameters, self.sorts) = (scope, filters, parameters, sorts)
        (self.assumed, self.relations) = (assumed, relations)
        self.batch = batch.map { (parameter: $0, style: $1, limit: $2) }
        self.parents =
            parents.map { RESTRelation($0.key, .parent, $0.value, key: $0.key) }
            + relations.filter {
                switch $0.kind {
                case .parent: $0.condition != nil
                case .keys: true
                case .children, .through: false
                }
            }
    }
}

extension RESTRecordInfo {
    /// What else must hold of a record for its foreign key to name a parent of this type.
    package func condition(of field: String, for parent: any RESTRecord.Type) -> (field: String, word: String)? {
        parents.first { $0.key == field && $0.type == parent }?.condition
    }
}

extension RESTRecord {
    @_documentation(visibility: internal)
    public static var restRecord: RESTRecordInfo { RESTRecordInfo() }

    /// The record in a reply, read over what is known of it. `key` stands in for one that the reply lacks.
    package static func restRead(
        _ json: JSONValue, over old: Self?, isWhole: Bool = false, key: (any RESTValue)?, recipe: AnyRecipe?
    ) throws
        -> Self
    {
        func exactly<Key: RESTValue>(_ key: Key) -> Any { Exactly(key) }
        var start: ModelCoder<Self>.Start? = old.map { isWhole ? .refreshing($0) : .updating($0) }
        if start == nil, let key, let keyPath = erasedKeyPath as? PartialKeyPath<Self> {
            start = .supplying(keyPath, exactly(key))
        }
        return try ModelCoder(plan: recipe?.plan(for: Self.self), start: start).decode(json)
    }

    /// The key of the record in a reply: nil if it has none, and the empty string for a singleton.
    package static func restKey(in json: JSONValue, recipe: AnyRecipe?) -> (any RESTValue)? {
        guard let resource = self as? any RESTResource.Type else { return "" }
        return resource.key(in: json, recipe: recipe)
    }

    /// The key that the text of a URL or an event spells.
    package static func restKey(spelled text: String) -> (any RESTValue)? {
        (self as? any RESTResource.Type)?.key(spelled: text)
    }

    /// The key as a reply has it, before any transformer.
    package static func restWireKey(in json: JSONValue, recipe: AnyRecipe?) -> JSONValue? {
        restKeyName.flatMap { restPath(of: $0, recipe: recipe) }.flatMap { json[$0] }
    }

    /// The Swift name of the key's property; nil for a singleton.
    package static var restKeyName: String? { erasedKeyPath.flatMap(restName) }

    /// The Swift name of a property.
    package static func restName(of keyPath: AnyKeyPath) -> String? {
        plan.fields.first { $0.keyPath == keyPath }?.name
    }

    /// The record's key; the empty string for a singleton.
    package var restAnyKey: any RESTValue { (self as? any RESTResource)?.restKey ?? "" }

    private static var erasedKeyPath: AnyKeyPath? { (self as? any RESTResource.Type)?.anyKeyPath }
}

extension RESTResource {
    fileprivate static var anyKeyPath: AnyKeyPath { restKeyPath }

    fileprivate static func key(spelled text: String) -> (any RESTValue)? { try? WireCoding.key(text, of: self) }

    fileprivate static func key(in json: JSONValue, recipe: AnyRecipe?) -> (any RESTValue)? {
        let keyPath = anyKeyPath
        guard let field = (recipe?.plan(for: Self.self) ?? plan).fields.first(where: { $0.keyPath == keyPath }),
            let value = field.path.flatMap({ json[$0] })
        else { return nil }
        return try? (field.access.coders.first as? RESTCoder<Key>)?.decode(value)
    }
}

extension RESTModel {
    /// The Swift names of its properties.
    package static var restNames: [String] { plan.fields.map(\.name) }

    /// The value of the property of a Swift name; nil if it is nil or there is none.
    package func restValue(of name: String) -> AnyHashable? {
        Self.plan.field(named: name)?.access.unwrappedValue(in: self)
    }

    /// A model of these fields, by their Swift names, and of its defaults.
    package static func restMake(_ values: [String: any RESTValue]) throws -> Self {
        func exactly<Value: RESTValue>(_ value: Value) -> Any { Exactly(Optional(value)) }
        return try plan.build { values[$0.name].map { exactly($0) } }
    }

    func updating(_ json: JSONValue) throws -> Self { try updated(with: json) }

    /// Where the field of a Swift name is on the wire.
    package static func restPath(of name: String, recipe: AnyRecipe? = nil) -> JSONPath? {
        (recipe?.plan(for: Self.self) ?? plan).field(named: name)?.path
    }

    /// The order that a `Query` asks for.
    package var restSort: (word: String, isAscending: Bool)? {
        Self.plan.fields.lazy.compactMap { restValue(of: $0.name)?.base as? any SortChoice }.first.map {
            ($0.word, $0.isAscending)
        }
    }

    /// The model with one property set, from its Swift name; nil if there is no such property of the value's type.
    package func restSetting(_ name: String, to value: some RESTValue) -> Self? {
        guard Self.plan.field(named: name) != nil else { return nil }
        return try? Self.plan.build {
            $0.name == name ? Exactly(Optional(value)) : try $0.access.change(from: self, to: self)
        }
    }
}

extension RESTValue {
    /// A key or a placeholder's value as text, by which records are told apart.
    package var restText: String {
        (self as? String) ?? (self as? Int).map(String.init) ?? ((try? parameterTexts()) ?? []).joined(separator: ",")
    }
}

private protocol SortChoice {
    var word: String { get }
    var isAscending: Bool { get }
}

extension RESTSort: SortChoice {
    fileprivate var word: String { field.rawValue }
}
