extension ResourceSource {
    /// What a server must know of the finished relations, besides each child's parents.
    func associations(in context: Context) -> [Blueprint.Association] {
        resource.relations.filter {
            $0.kind == .keys || $0.kind == .through || $0.include != nil || $0.attributesField != nil
        }
        .flatMap { relation -> [Blueprint.Association] in
            let only = Relation.Alternative(target: relation.target, word: "", beside: relation.include?.beside)
            return (relation.alternatives.isEmpty ? [only] : relation.alternatives).compactMap { alternative in
                guard let target = context.resources[alternative.target] else { return nil }
                var association = Blueprint.Association(
                    name: relation.name, kind: relation.kind, resource: target.index, foreignKey: relation.foreignKey)
                association.join = relation.join.flatMap { context.resources[$0.model]?.index }
                association.otherKey = relation.join?.otherKey
                if relation.kind == .keys { association.onDelete = relation.onDelete }
                association.include = relation.include
                association.include?.beside = alternative.beside
                association.attributesField = relation.attributesField
                return association
            }
        }
    }
}
