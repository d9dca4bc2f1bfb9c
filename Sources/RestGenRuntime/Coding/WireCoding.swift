import Foundation

/// What the client needs of the mappings: bodies in and out of envelopes, under an optional recipe.
package enum WireCoding {
    package static func decode<Value: RESTValue>(
        _ type: Value.Type, from data: Data, at path: JSONPath?, recipe: AnyRecipe?
    ) throws -> Value {
        try coder(for: type, recipe).decode(data, at: path)
    }

    package static func encode<Value: RESTValue>(_ value: Value, at path: JSONPath?, recipe: AnyRecipe?) throws -> Data
    {
        guard let path else { return try coder(for: Value.self, recipe).encode(value) }
        var envelope = JSONValue.null
        envelope.set(try coder(for: Value.self, recipe).tree(value).json, at: path)
        return try envelope.jsonData()
    }

    /// Reads a reply over an earlier value. A model keeps the fields that the reply lacks, unless that `isWhole`.
    package static func decode<Value: RESTValue>(
        _ type: Value.Type, from json: JSONValue, over old: (any RESTValue)?, isWhole: Bool, recipe: AnyRecipe?
    ) throws -> Value {
        func update<Model: RESTModel>(_ model: Model) throws -> any RESTValue {
            try ModelCoder(plan: recipe?.plan(for: Model.self), start: isWhole ? .refreshing(model) : .updating(model))
                .decode(json)
        }
        if let model = old as? any RESTModel, let value = try update(model) as? Value { return value }
        return try coder(for: type, recipe).decode(json)
    }

    /// The value without its secret fields, to keep on disk.
    package static func storable<Value: RESTValue>(_ value: Value) -> JSONValue? {
        try? WireWriter.run(collectsFiles: false) { writer in
            writer.omitsSecrets = true
            return try Value.restCoder.tree(value, &writer)
        }
    }

    /// The value as a tree in which each file is a unique string, which is its key in `files`.
    package static func tree<Value: RESTValue>(
        _ value: Value, recipe: AnyRecipe?, collectsFiles: Bool = true
    ) throws -> (json: JSONValue, files: [String: RESTFile]) {
        try coder(for: Value.self, recipe).tree(value, collectsFiles: collectsFiles)
    }

    /// Reads a record from a body that lacks its key, which is given as the text of a URL's last segment.
    package static func setting<Model: RESTResource>(
        key text: String, in type: Model.Type, body: JSONValue, recipe: AnyRecipe?
    ) throws -> Model {
        let key = try key(text, of: type)
        let plan = recipe?.plan(for: type)
        return try ModelCoder(plan: plan, start: .supplying(Model.restKeyPath, Exactly(key))).decode(body)
    }

    /// The key that a URL's segment spells, read through the key's transformer if it has one.
    package static func key<Model: RESTResource>(_ text: String, of type: Model.Type) throws -> Model.Key {
        let field = Model.plan.fields.first { $0.keyPath == Model.restKeyPath }
        let coder = field?.access.coders.first as? RESTCoder<Model.Key> ?? Model.Key.restCoder
        let number = JSONNumber(text: text).flatMap { try? coder.decode(JSONValue.number($0)) }
        return try number ?? coder.decode(JSONValue.string(text))
    }

    private static func coder<Value: RESTValue>(for type: Value.Type, _ recipe: AnyRecipe?) -> RESTCoder<Value> {
        recipe.map(Value.restCoder.applying) ?? Value.restCoder
    }
}

extension RESTModel {
    static var plan: Plan<Self> { restMapping.plan }
}
