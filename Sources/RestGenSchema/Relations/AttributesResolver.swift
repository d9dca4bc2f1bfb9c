import RestGenJSON

/// Gives a parent's draft and patch a field for each relation whose children are written inside it.
struct AttributesResolver {
    let context: Context
    let source: ResourceSource
    private var reporter: Reporter { context.reporter }

    func resolve() {
        guard let object = context.objects[source.id] else { return }
        for (index, relation) in source.resource.relations.enumerated()
        where [.hasMany, .hasOne].contains(relation.kind) {
            guard let node = source.form(of: relation)["attributes"], node.bool != false,
                let path = node.bool == true
                    ? source.conventions.path(for: relation.name, ending: "Attributes") : reporter.path(node),
                let child = context.resources[relation.target]
            else { continue }
            guard child.keyName != nil else {
                reporter.error(
                    "\(child.resource.name.quoted) has no key, so 'attributes' could not name one", at: node.location)
                continue
            }
            let longName = relation.name + "Attributes"
            guard let name = [relation.name, longName].first(where: { object.fieldsByName[$0] == nil }) else {
                reporter.error("'attributes' needs a field of its own; rename \(longName.quoted)", at: node.location)
                continue
            }
            let id = TypeReader(context: context).add(
                name: "\(source.resource.name).\(longName)", origin: .field(owner: source.id, name: longName),
                at: node.location)
            let attributes = ObjectSource(id: id, recipes: nil)
            context.objects[id] = attributes
            for field in fields(of: child, for: relation) { add(field, to: attributes, at: node.location) }

            let type: TypeReference = relation.kind == .hasMany ? .list(.named(id)) : .named(id)
            var field = Field(name: name, type: .optional(type), path: path, location: node.location)
            (field.isWriteOnly, field.sendsNull) = (true, .never)
            field.doc = "Changes to `\(relation.name)`, which the server saves together with this record."
            add(field, to: object, at: node.location)
            source.resource.relations[index].attributesField = name
        }
    }

    /// The child's key and what can be written of it, all optional. The child's own rules judge the values.
    private func fields(of child: ResourceSource, for relation: Relation) -> [Field] {
        let left = [relation.foreignKey, relation.typeField] + child.resource.relations.map(\.attributesField)
        let kept = (context.objects[child.id]?.fields ?? []).map(\.field).filter {
            $0.name == child.keyName || !$0.isReadOnly && !left.contains($0.name)
        }
        var destroy = Field(
            name: "destroy", type: .optional(.scalar(.bool)), path: Blueprint.Association.destroyPath,
            location: relation.location)
        destroy.doc = "Whether to delete the record with this key."
        return kept.map { own in
            var field = Field(name: own.name, type: own.type.madeOptional, path: own.path, location: own.location)
            field.transform =
                own.type.isOptional
                ? own.transform : ChainResolver(context: context).narrowing(own.transform, to: field.type)
            (field.swiftName, field.doc, field.isSecret) = (own.swiftName, own.doc, own.isSecret)
            (field.style, field.xml) = (own.style, own.xml)
            return field
        } + [destroy]
    }

    /// The object is finished by now, so the field goes into its definition and its recipes too.
    private func add(_ field: Field, to object: ObjectSource, at location: SourceLocation) {
        let added = FieldSource(field, owner: object.id, form: Form(at: location))
        added.settleWire(in: context.api)
        let repeated = object.fieldsByName[field.name].map { _ in
            "the child's field \(field.name.quoted) needs another name"
        }
        if let conflict = repeated ?? object.layout.insert(added, at: field.path) {
            return reporter.error("for 'attributes', \(conflict)", at: location)
        }
        object.set(added)
        guard var definition = context.api.object(object.id) else { return }
        definition.fields.append(added.field)
        for index in definition.recipes.indices {
            definition.recipes[index].mappings.append(
                .init(field: field.name, path: field.path, transform: nil, isStandard: true, location: location))
        }
        context.api.types[object.id.index].definition = .object(definition)
    }
}
