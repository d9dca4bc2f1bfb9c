/// Pairs each `belongsTo` with its foreign key and its inverses, and each many-to-many with its keys or its join.
struct RelationResolver {
    private typealias Link = ResourceSource.Link

    let context: Context
    private var reporter: Reporter { context.reporter }

    func link(_ resources: [ResourceSource]) {
        for source in resources {
            for link in source.links { add(link, to: source) }
        }
        for source in resources {
            var names = Set(source.links.map(\.name))
            for inverse in source.inverses {
                let entry = inverse.entry
                guard names.insert(entry.key).inserted else {
                    reporter.error("there is already a relation named \(entry.key.quoted)", at: entry.location)
                    continue
                }
                guard let target = inverse.target.flatMap({ context.resources[$0] }) else { continue }
                let relation =
                    switch inverse.kind {
                    case .keys: keys(inverse, of: source, target: target)
                    case .through: through(inverse, of: source, target: target)
                    case .belongsTo, .hasMany, .hasOne: children(inverse, of: source, child: target)
                    }
                if let relation { source.resource.relations.append(relation) }
            }
        }
    }

    private func add(_ link: Link, to source: ResourceSource) {
        guard let field = context.objects[source.id]?.fieldsByName[link.fieldName] else { return }
        let parentName = link.parent.resource.name.quoted
        guard let key = link.parent.resource.key else {
            reporter.error("\(parentName) has no key, so nothing can belong to it", at: link.location)
            source.hasFaultyLink = true
            return
        }
        link.field = field
        let type = field.field.type
        if differ(type, key.type) {
            reporter.error(
                "\(link.fieldName.quoted) is \(context.quoted(type)), but the key of \(parentName) is \(context.quoted(key.type))",
                at: field.field.location)
        }
        if field.parent == nil { refuse(["from", "optional"], in: link.form, declared: link.fieldName) }
        checkTypeField(of: link, in: source, isOptional: type.isOptional)
        link.onDelete =
            reporter.choice(link.form["onDelete"], "'onDelete' rule") ?? (type.isOptional ? .nullify : .restrict)
        if link.onDelete == .nullify, !type.isOptional {
            reporter.error(
                "'nullify' needs \(link.name.quoted) to be optional",
                at: link.form["onDelete"]?.location ?? link.location)
        }
        var parent = Blueprint.Parent(
            name: link.name, resource: link.parent.index, foreignKey: link.fieldName, onDelete: link.onDelete)
        (parent.typeField, parent.typeWord) = (link.typeField, link.word)
        source.resource.parents.append(parent)
        if source.resource.relations.last?.name != link.name {
            source.resource.relations.append(
                Relation(
                    name: link.name, swiftName: reporter.name(link.form["swiftName"]), kind: .belongsTo,
                    target: link.parent.id, foreignKey: link.fieldName, isOptional: type.isOptional,
                    onDelete: link.onDelete, typeField: link.typeField, doc: reporter.text(link.form["doc"]),
                    location: link.location))
        }
        if let word = link.word {
            source.resource.relations[source.resource.relations.count - 1].alternatives
                .append(.init(target: link.parent.id, word: word))
        }
    }

    private func differ(_ type: TypeReference, _ wanted: TypeReference) -> Bool {
        !context.isUnknown(type) && !context.isUnknown(wanted)
            && context.api.resolved(type).unwrapped != context.api.resolved(wanted)
    }

    private func refuse(_ keys: [String], in form: Form, declared field: String) {
        for entry in keys.compactMap(form.entry) {
            let place = entry.key == "typeFrom" ? "give it a 'from' there" : "'\(entry.key)' goes there"
            reporter.error("\(field.quoted) is a declared field, so \(place)", at: entry.location)
        }
    }

    private func checkTypeField(of link: Link, in source: ResourceSource, isOptional: Bool) {
        guard let name = link.typeField, let word = link.word,
            let found = context.objects[source.id]?.fieldsByName[name],
            !context.isUnknown(found.field.type)
        else { return }
        let field = found.field
        if found.words == nil { refuse(["typeFrom"], in: link.form, declared: name) }
        var fault: String?
        if field.type.isOptional != isOptional {
            fault = "and \(link.fieldName.quoted) must both be optional, or neither"
        } else if field.transform != nil {
            fault = "holds the words of \(link.name.quoted) as they travel, so it takes no 'transform'"
        } else if case .enumeration(let listed)? = context.definition(of: field.type.unwrapped) {
            if !listed.cases.contains(where: { $0.value.string == word }) {
                fault = "lacks the value \(word.quoted), which stands for \(link.parent.resource.name.quoted)"
            }
        } else if differ(field.type, .scalar(.string)) {
            fault = "must be 'string' or an enum, not \(context.quoted(field.type))"
        }
        if let fault { reporter.error("\(name.quoted) \(fault)", at: field.location) }
    }

    /// The one `belongsTo` of `child` that names `parent`. The form's `key` chooses among several.
    private func link(
        of child: ResourceSource, to parent: ResourceSource, for inverse: ResourceSource.Inverse, chosenBy key: String,
        besides taken: Link? = nil
    ) -> Link? {
        var links = child.links.filter { $0.parent === parent && $0 !== taken }
        let (childName, parentName) = (child.resource.name.quoted, parent.resource.name.quoted)
        if let node = inverse.form[key], let chosen = reporter.text(node), !links.isEmpty {
            let names = links.map(\.name)
            links = links.filter { $0.name == chosen || $0.fieldName == chosen }
            if links.isEmpty {
                if !child.hasFaultyLink {
                    reporter.unknown(
                        "'belongsTo'", chosen, context: " of \(childName)", among: names, at: node.location)
                }
                return nil
            }
        }
        if links.count == 1 { return links[0].field == nil ? nil : links[0] }
        if !links.isEmpty {
            reporter.missing(
                "\(childName) belongs to \(parentName) in several ways; choose \(links.map(\.name).alternatives) with '\(key)'",
                in: inverse.form, at: inverse.entry.location)
        } else if !child.hasFaultyLink, !child.form.isFaulty {
            let article = taken?.parent === parent ? "a second" : "a"
            reporter.error(
                "\(inverse.entry.key.quoted) needs \(childName) to have \(article) 'belongsTo' that names \(parentName)",
                at: inverse.entry.location)
        }
        return nil
    }

    private func relation(
        _ inverse: ResourceSource.Inverse, to target: ResourceSource, by field: Field,
        onDelete: Blueprint.Parent.OnDelete
    ) -> Relation {
        Relation(
            name: inverse.entry.key, swiftName: reporter.name(inverse.form["swiftName"]), kind: inverse.kind,
            target: target.id, foreignKey: field.name, isOptional: field.type.isOptional, onDelete: onDelete,
            doc: reporter.text(inverse.form["doc"]), location: inverse.entry.location)
    }

    private func children(_ inverse: ResourceSource.Inverse, of source: ResourceSource, child: ResourceSource)
        -> Relation?
    {
        guard let link = link(of: child, to: source, for: inverse, chosenBy: "via"), let field = link.field else {
            return nil
        }
        if let index = child.resource.parents.firstIndex(where: { $0.name == link.name && $0.resource == source.index })
        {
            let wereAllOne = link.inverseName == nil || child.resource.parents[index].hasOneChild
            child.resource.parents[index].hasOneChild = wereAllOne && inverse.kind == .hasOne
        }
        link.inverseName = link.inverseName ?? inverse.entry.key
        var relation = relation(inverse, to: child, by: field.field, onDelete: link.onDelete)
        (relation.typeField, relation.typeWord) = (link.typeField, link.word)
        return relation
    }

    private func keys(_ inverse: ResourceSource.Inverse, of source: ResourceSource, target: ResourceSource) -> Relation?
    {
        guard let name = inverse.form["keys"]?.text, let list = context.objects[source.id]?.fieldsByName[name] else {
            return nil
        }
        let (field, targetName) = (list.field, target.resource.name.quoted)
        guard let key = target.resource.key else {
            reporter.error("\(targetName) has no key for \(name.quoted) to list", at: inverse.entry.location)
            return nil
        }
        if let twin = source.resource.relations.first(where: { $0.kind == .keys && $0.foreignKey == name }) {
            reporter.error("\(name.quoted) already holds the keys of \(twin.name.quoted)", at: inverse.entry.location)
        } else if differ(field.type, .list(key.type)) {
            reporter.error(
                "\(name.quoted) is \(context.quoted(field.type)), but the keys of \(targetName) need \(context.quoted(.list(key.type)))",
                at: field.location)
        }
        if list.parent == nil { refuse(["from"], in: inverse.form, declared: name) }
        let rule: Blueprint.Parent.OnDelete = reporter.choice(inverse.form["onDelete"], "'onDelete' rule") ?? .nullify
        if rule != .nullify, rule != .unknown, let node = inverse.form["onDelete"] {
            reporter.error("a list of keys takes only 'nullify' or 'none'", at: node.location)
        }
        return relation(inverse, to: target, by: field, onDelete: rule)
    }

    private func through(_ inverse: ResourceSource.Inverse, of source: ResourceSource, target: ResourceSource)
        -> Relation?
    {
        guard let node = inverse.form["through"],
            let join = RelationReader(context: context, source: source).resource(namedBy: node).resource
        else { return nil }
        // Between records of one resource, naming either side leaves only the other.
        let own: Link?
        let other: Link?
        if inverse.form["via"] == nil, inverse.form["source"] != nil {
            other = link(of: join, to: target, for: inverse, chosenBy: "source")
            own = other.flatMap { link(of: join, to: source, for: inverse, chosenBy: "via", besides: $0) }
        } else {
            own = link(of: join, to: source, for: inverse, chosenBy: "via")
            other = own.flatMap { link(of: join, to: target, for: inverse, chosenBy: "source", besides: $0) }
        }
        guard let own, let other, let field = own.field else { return nil }
        if let side = [own, other].first(where: { $0.word != nil }) {
            reporter.error(
                "\(side.name.quoted) of \(join.resource.name.quoted) is polymorphic, so it cannot be a side of a join; "
                    + "use a 'hasMany' of \(join.resource.name.quoted)", at: node.location)
            return nil
        }
        var relation = relation(inverse, to: target, by: field.field, onDelete: own.onDelete)
        relation.join = Relation.Join(model: join.id, ownKey: own.fieldName, otherKey: other.fieldName)
        return relation
    }
}
