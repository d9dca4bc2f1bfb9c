import RestGenSchema

/// A resource of an imported schema, as far as relations concern it, and those that have been found for it.
struct RelatedResource {
    /// A field that a record is read with.
    struct Member {
        let name: String
        let node: Node
        /// Without `?`, and of a list that of its items.
        let type: String
        let isList: Bool
        let isOptional: Bool
        let words: [String]

        init?(_ entry: Node.Entry) {
            guard let written = (entry.value["type"] ?? entry.value).text, entry.value["writeOnly"]?.bool != true,
                entry.value["transform"] == nil
            else { return nil }
            let type = written.hasSuffix("?") ? written.dropLast() : written[...]
            (name, node, isList) = (entry.key, entry.value, type.hasPrefix("list<"))
            isOptional = written.hasSuffix("?") || entry.value["optional"]?.bool == true
            self.type = String(isList ? type.dropFirst(5).dropLast() : type)
            words = RelationNames.words(entry.key, isList: isList)
        }

        /// Whether it has the type of `key`, and no bound that would refuse one of its values.
        func canHold(_ key: Member) -> Bool {
            type == key.type
                && (isList
                    || ["min", "max", "minLength", "maxLength", "pattern"].allSatisfy { bound in
                        let own = node[bound]?.text
                        return own == nil || own == key.node[bound]?.text
                            || bound.hasPrefix("min") && (own == "0" || own == "1")
                    })
        }
    }

    let name: String
    let node: Node
    let path: ResourcePath
    let key: Member?
    /// All but the key.
    let members: [Member]
    let filters: Set<String>
    /// The resources and fields that the importing schema has related this one by.
    private(set) var declared: (resources: Set<String>, fields: Set<String>) = ([], [])
    private var found: [String: [(String, Node?)]] = [:]
    /// Those of its client's members, without separators.
    private var names: TakenNames

    init(_ entry: Node.Entry) {
        (name, node) = (entry.key, entry.value)
        path = ResourcePath(
            node["path"]?.text ?? "/" + RelationNames.words(Inflector.plural(name)).joined(separator: "_"))
        let (all, keyName) = ((node["fields"]?.entries ?? []).compactMap(Member.init), node["key"]?.text ?? "id")
        key = all.first { $0.name == keyName && keyName != "none" }
        members = all.filter { $0.name != keyName }
        filters = Set(node["filters"]?.entries?.map(\.key) ?? node["filters"]?.items?.compactMap(\.text) ?? [])
        var taken = Action.allCases.map(\.rawValue) + ["all", "save", "client"]
        taken += (node["routes"]?.entries ?? []).map(\.key)
        taken += OperationAddress(path.text, declared: []).placeholders.map(\.name)
        for section in ["belongsTo", "hasMany", "hasOne"] {
            for relation in node[section]?.entries ?? [] where !Self.isAmendment(relation.value) {
                taken.append(relation.key)
                let value = relation.value.longForm("resource")
                declared.fields.formUnion([value["key"]?.text, value["keys"]?.text].compactMap { $0 })
                guard section == "belongsTo" else { continue }
                declared.fields.formUnion(["ID", "Id", "_id"].map { relation.key + $0 })
                let written = value["resource"] ?? value
                let targets: [String] = written.entries?.map(\.key) ?? (written.items ?? [written]).compactMap(\.text)
                declared.resources.formUnion(targets.map { $0.replacing("?", with: "") })
            }
        }
        names = TakenNames(taken.map(KeyFinder.plain))
    }

    /// Adds a relation, with what the importing schema says under its name. Nil if that drops it.
    mutating func add(_ words: [String], to section: String, _ keys: [(String, Node?)], at: SourceLocation) -> String? {
        let spare = section == "belongsTo" ? "record" : "list"
        guard let name = [words, words + [spare]].map(OperationNamer.lower).first(where: { !names.contains($0) })
        else { return nil }
        _ = names.claim(name)
        let own = node[section]?[name]
        if own?.isNull == true { return nil }
        let relation = Node.map(keys, at: at).setting((own?.entries ?? []).map { ($0.key, $0.value) })
        found[section, default: []].append((name, relation))
        return name
    }

    /// Whether the importing schema has a `hasMany` or `hasOne` of its own for `child`.
    func declares(childrenOf child: String) -> Bool {
        ["hasMany", "hasOne"].contains { section in
            node[section]?.entries?.contains { $0.value.longForm("resource")["resource"]?.text == child } == true
        }
    }

    /// With the relations that were found, and without those that are null.
    var related: Node {
        guard var entries = node.entries else { return node }
        for section in ["hasMany", "belongsTo"] where node[section] == nil || node[section]?.entries != nil {
            let added = Node.entries(of: found[section] ?? [])
            let replaced = Set(added.map(\.key))
            let all = (node[section]?.entries ?? []).filter { !$0.value.isNull && !replaced.contains($0.key) } + added
            let value = Node(.mapping(all), at: node[section]?.location ?? node.location)
            if let position = entries.firstIndex(where: { $0.key == section }) {
                entries[position].value = value
            } else if !all.isEmpty {
                let position = entries.firstIndex { $0.key == "fields" }.map { $0 + 1 } ?? entries.count
                entries.insert(Node.Entry(key: section, location: node.location, value: value), at: position)
            }
        }
        return Node(.mapping(entries), at: node.location)
    }

    /// Whether it drops or changes a relation that was found, as against declaring one.
    private static func isAmendment(_ relation: Node) -> Bool {
        relation.isNull || relation.entries != nil && relation["resource"] == nil
    }
}
