import RestGenSchema

/// The context of the `Recipes` template: the schema's transformers, and each model's named recipes.
struct RecipesEmitter {
    let names: SwiftNames
    let transformers: TransformerNames

    var context: [String: TemplateValue] {
        let (defined, registered) = transformers.declarations
        let declarations: TemplateValue = [
            "name": .string(names.types.transformers), "defined": .list(defined), "registered": .list(registered),
            "defaults": registered.isEmpty ? .null : .string(names.types.transformerDefaults),
        ]
        return [
            "transformers": defined.isEmpty && registered.isEmpty ? .null : declarations,
            "models": .list(names.api.types.compactMap { model($0.id) }),
        ]
    }

    private func model(_ id: TypeID) -> TemplateValue? {
        guard let object = names.api.object(id), !object.recipes.isEmpty else { return nil }
        let recipes = zip(object.recipes, names.recipes(of: id)).enumerated().map { index, pair -> TemplateValue in
            let changes = zip(zip(object.fields, names.members(of: id)), pair.0.mappings).compactMap { field, mapping in
                field.0.isOnModel && !mapping.isStandard
                    ? TemplateValue.string(change(mapping, field.0, named: field.1)) : nil
            }
            return [
                "name": .string(Identifier.escaped(pair.1)), "label": .string(StringLiteral.quoted(pair.0.name)),
                "changes": .list(changes), "isFirst": .bool(index == 0),
            ]
        }
        return ["model": .string(names.types[id]), "recipes": .list(recipes)]
    }

    private func change(_ mapping: Recipe.Mapping, _ field: Field, named name: String) -> String {
        // The key path of a deprecated field would draw a warning.
        let subject =
            field.deprecation == nil ? "\\." + Identifier.escaped(name) : "named: " + StringLiteral.quoted(name)
        guard let path = mapping.path else { return "$0.omit(\(subject))" }
        var arguments = [subject, "from: " + StringLiteral.quoted(path)]
        let (wanted, standard) = (
            mapping.transform.map(transformers.expression), field.transform.map(transformers.expression)
        )
        if wanted != standard {
            let type = names.spelling(field.type)
            arguments.append(
                "via: " + (wanted ?? "RESTTransformer\(field.deprecation == nil ? "" : "<\(type), \(type)>").identity"))
        }
        return LineWrapping.list("$0.field(", arguments, ")", indent: 8)
    }
}
