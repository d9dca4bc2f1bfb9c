import RestGenJSON
import RestGenSchema

/// The schema of a `oneOf`.
struct UnionSchema {
    let type: Int
    let variants: [Blueprint.Variant]
    let tag: String?
    let schemas: SchemaBuilder

    var json: JSONValue {
        let tagged = variants.indices.filter { isObject(variants[$0].shape) }
        // Several variants may fit one value, which `oneOf` would refuse.
        guard let tag, !tagged.isEmpty else { return ["anyOf": .array(variants.map { schemas.schema(of: $0.shape) })] }
        let mapping = JSONObject(
            tagged.map {
                (variants[$0].name, .string(schemas.components.pointer(to: .init(type: type, part: .variant($0)))))
            })
        var choices: [JSONValue] = mapping.values.map { ["$ref": $0] }
        let known: JSONValue = ["enum": .array(mapping.keys.map(JSONValue.string))]
        let unknown: JSONValue = [
            "type": "object", "required": [.string(tag)], "properties": .object([tag: ["not": known]]),
        ]
        choices.append(unknown.documented("A variant that is not listed here."))
        let bare = variants.filter { !isObject($0.shape) }.map { schemas.schema(of: $0.shape) }
        if !bare.isEmpty { choices.append(["anyOf": .array(bare), "not": .type("object")]) }
        return [
            "oneOf": .array(choices), "discriminator": ["propertyName": .string(tag), "mapping": .object(mapping)],
        ]
    }

    /// One variant with its tag.
    func variant(_ index: Int) -> JSONValue {
        let (name, shape) = (variants[index].name, variants[index].shape)
        let (path, word) = (JSONPath(key: tag ?? ""), JSONValue.type("string").adding(["const": .string(name)]))
        var layout = NestedSchema()
        layout.add(word, at: path)
        switch shape {
        case .map(let item):
            return layout.schema.adding(["additionalProperties": schemas.schema(of: item)])
        case .named(let type):
            // Under `allOf`, the variant's own rule for that key would hold for the tag too.
            guard let object = schemas.blueprint.object(type),
                object.extra != nil || object.fields.contains(where: { $0.path.overlaps(path) })
            else { break }
            return schemas.object(.init(type: type), with: (path, word))
        case .scalar, .list, .optional, .coded: break
        }
        return ["allOf": [schemas.schema(of: shape), layout.schema]]
    }

    private func isObject(_ shape: Shape) -> Bool {
        switch shape {
        case .map: return true
        case .named(let type):
            switch schemas.blueprint.types[type] {
            case .object(let object): return !RecordLayout.isArray(object.fields)
            case .union: return true
            case .enumeration, .alias: return false
            }
        case .scalar, .list, .optional, .coded: return false
        }
    }
}
