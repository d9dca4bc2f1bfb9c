import RestGenJSON
import RestGenSchema

/// Spells shapes and resources in the schema language.
struct DefinitionWriter {
    /// A filter of such a name would clash with a parameter that lists have already.
    private static let listParameters: Set<String> = ["cursor", "limit", "offset", "page", "sort", "starting_after"]

    let style: KeyStyle
    let typeNames: [String]
    let resources: [ResourceDraft]

    func definition(of shape: ObjectOutline, named name: String, resource: ResourceDraft? = nil) -> JSONObject {
        let links = resource?.links ?? []
        let names = fieldNames(of: shape, besides: links)
        var definition = JSONObject()
        if let resource {
            let key = resource.key.flatMap { names[$0] } ?? "none"
            if key != "id" { definition["key"] = .string(key) }
        }
        var fields = JSONObject()
        for member in shape.members {
            guard let fieldName = names[member.key] else { continue }
            let type = JSONValue.string(member.type.text(names: typeNames, owner: name))
            var field: JSONObject = ["type": type]
            if style.spell(fieldName) != member.key { field["from"] = Self.path(member.key) }
            if case .transformed(_, _, let transformer) = member.type.unwrapped {
                field["transform"] = .string(transformer)
            }
            if let resource, member.key == resource.key ? resource.assignsKey : Self.isStamp(member) {
                field["readOnly"] = true
            }
            fields[fieldName] = field.count == 1 ? type : .object(field)
        }
        definition["fields"] = .object(fields)
        if shape.isOpen { definition["extra"] = "json" }
        return definition
    }

    func relations(of index: Int) -> JSONObject {
        let resource = resources[index]
        var (belongsTo, hasMany, taken) = (JSONObject(), JSONObject(), NameAllocator())
        for link in resource.links {
            let parent = JSONValue.string(resources[link.parent].subject.name + (link.isOptional ? "?" : ""))
            var relation: JSONObject = ["resource": parent]
            if style.spell(link.name + "Id") != link.key { relation["from"] = Self.path(link.key) }
            // json-server nests a collection by the foreign key that is named after the parent. Others may not.
            let isNested =
                resource.subject.collection != nil && link.parent != index
                && NameAllocator.words(link.key) == NameAllocator.words(resources[link.parent].subject.name) + ["id"]
            if !isNested { relation["nested"] = false }
            belongsTo[taken.claim(link.name)] = relation.count == 1 ? parent : .object(relation)
        }
        let fields = fieldNames(of: resource.shape, besides: resource.links).mapValues(JSONValue.string)
        for pair in resource.pairs {
            let parents = JSONObject(pair.parents.map { (resources[$0.index].subject.name, .string($0.value)) })
            var relation: JSONObject = ["resource": .object(parents)]
            (relation["key"], relation["typeKey"], relation["nested"]) = (fields[pair.key], fields[pair.typeKey], false)
            belongsTo[taken.claim(pair.name)] = .object(relation)
        }
        for list in resource.lists {
            var relation: JSONObject = ["resource": .string(resources[list.parent].subject.name)]
            relation["keys"] = fields[list.key]
            hasMany[taken.claim(list.name)] = .object(relation)
        }
        for child in resources {
            let links = child.links.filter { $0.parent == index }
            let (target, plural) = (JSONValue.string(child.subject.name), Inflector.plural(child.subject.name))
            for link in links {
                let role = links.count > 1 ? NameAllocator.words(link.name) : []
                let isTree = link.name == "parent" && child.subject.name == resource.subject.name
                hasMany[taken.claim(isTree ? "children" : NameAllocator.member(role + NameAllocator.words(plural)))] =
                    links.count > 1 ? ["resource": target, "via": .string(link.name)] : target
            }
        }
        let filters = resource.links.filter { !Self.listParameters.contains($0.key) }
        var result = JSONObject()
        if !belongsTo.isEmpty { result["belongsTo"] = .object(belongsTo) }
        if !hasMany.isEmpty { result["hasMany"] = .object(hasMany) }
        if !filters.isEmpty { result["filters"] = .array(filters.map { .string($0.name + "ID") }) }
        return result
    }

    /// Keys that need no `from` choose first, so that `id` is not renamed for the sake of `_id`.
    private func fieldNames(of shape: ObjectOutline, besides links: [ResourceDraft.Link]) -> [String: String] {
        var taken = NameAllocator()
        for link in links { _ = taken.claim(link.name + "ID") }
        let keys = shape.members.map(\.key).filter { key in !links.contains { $0.key == key } }
        let wishes = keys.map { (key: $0, name: NameAllocator.field($0)) }
        var names: [String: String] = [:]
        for wish in wishes.filter({ style.spell($0.name) == $0.key }) + wishes where names[wish.key] == nil {
            names[wish.key] = taken.claim(wish.name)
        }
        return names
    }

    private static func path(_ key: String) -> JSONValue { .string(JSONPath(key: key).description) }

    private static func isStamp(_ member: ObjectOutline.Member) -> Bool {
        let isTime =
            if case .transformed(.datetime, _, _) = member.type { true } else { member.type == .scalar(.datetime) }
        return isTime
            && ["created", "createdat", "updated", "updatedat"].contains(NameAllocator.words(member.key).joined())
    }
}
