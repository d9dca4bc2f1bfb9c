import RestGenJSON
import RestGenSchema

/// What a resource's model says of its relations: their `RESTRelation`s, and the enum that names them in an include.
struct RelationInfo {
    let resource: Resource
    let names: SwiftNames

    /// Each plain foreign key, with its parent's type.
    var parents: [String] {
        resource.relations.filter { $0.kind == .belongsTo && $0.typeField == nil }.map {
            "\(field($0.foreignKey, of: resource.model)): \(names.types[$0.target]).self"
        }
    }

    /// Those of which there is more to say.
    var relations: [String] {
        resource.relations.flatMap { relation -> [String] in
            switch relation.kind {
            case .belongsTo where relation.typeField != nil:
                return relation.alternatives.map {
                    literal(relation, ".parent", $0.target, on: resource.model, word: $0.word)
                }
            case .belongsTo:
                return relation.include == nil
                    ? [] : [literal(relation, ".parent", relation.target, on: resource.model)]
            case .hasMany, .hasOne:
                guard relation.include != nil || relation.attributesField != nil else { return [] }
                return [literal(relation, ".children", relation.target, on: relation.target, word: relation.typeWord)]
            case .keys:
                return [literal(relation, ".keys", relation.target, on: resource.model)]
            case .through:
                guard let join = relation.join else { return [] }
                let kind = ".through(\(names.types[join.model]).self, other: \(field(join.otherKey, of: join.model)))"
                return [literal(relation, kind, relation.target, on: join.model)]
            }
        }
    }

    var batch: String? {
        resource.batch.map { "batch: (\(StringLiteral.quoted($0.parameter)), .\($0.style.rawValue), \($0.limit))" }
    }

    /// Nil if none can be included.
    var includes: TemplateValue? {
        let relations = resource.relations.filter { $0.include != nil }
        guard !relations.isEmpty else { return nil }
        let requests = relations.map { NameScope.Request(name: $0.name, override: $0.swiftName, location: $0.location) }
        let cases = zip(names.assign(requests, reserved: ReservedNames.enumCase), relations).map {
            ($0, JSONValue.string($1.name))
        }
        return EnumShape(
            name: "Include", doc: DocComment("The relations that can come along with a record."), cases: cases
        ).context(isNested: true)
    }

    /// `holder` is the model that has the key.
    private func literal(_ relation: Relation, _ kind: String, _ target: TypeID, on holder: TypeID, word: String? = nil)
        -> String
    {
        let arguments: [String?] = [
            StringLiteral.quoted(relation.name), kind, names.types[target] + ".self",
            "key: " + field(relation.foreignKey, of: holder),
            relation.typeField.flatMap { name in
                word.map { "where: (\(field(name, of: holder)), \(StringLiteral.quoted($0)))" }
            },
            relation.attributesField.map { "attributes: " + field($0, of: resource.model) },
        ]
        let include = relation.include.map { include -> String in
            let beside = relation.alternatives.first { $0.target == target }?.beside ?? include.beside
            let parts: [String?] = [
                "by: " + StringLiteral.quoted(include.parameter), StringLiteral.quoted(include.word),
                include.style == .comma ? nil : "style: .\(include.style.rawValue)",
                "at: " + StringLiteral.quoted(include.path),
                beside.map { "beside: " + StringLiteral.quoted($0) },
            ]
            return "\n    .included(\(parts.compactMap { $0 }.joined(separator: ", ")))"
        }
        return "RESTRelation(\(arguments.compactMap { $0 }.joined(separator: ", ")))" + (include ?? "")
    }

    private func field(_ name: String, of model: TypeID) -> String {
        StringLiteral.quoted(names.field(name, of: model))
    }
}
