import RestGenJSON

extension Blueprint {
    /// A field of `resources[resource]`.
    package func field(_ name: String?, of resource: Int) -> Field? {
        object(resources[resource].type)?.fields.first { $0.name == name }
    }

    /// A key that none of the records has, which `fixture()` gives a record that is not stored yet.
    package static func placeholderKey(for key: Field, besides records: [JSONValue]) -> JSONValue? {
        let taken = Set(records.compactMap { $0[key.path] })
        return (0...taken.count).lazy.compactMap { number -> JSONValue? in
            let (digits, core) = (String(number), key.shape.core)
            if core == .scalar(.string) { return key.shape.wire(.string(number == 0 ? "new" : "new" + digits)) }
            guard core == .scalar(.uuid) else { return key.shape.wire(.number(JSONNumber(-number))) }
            return key.shape.wire(.string("00000000-0000-0000-0000-" + ("00000000000" + digits).suffix(12)))
        }.first { !taken.contains($0) }
    }

    /// Whether no two records of `resources[child]` may share the parent.
    package func isExclusive(_ parent: Parent, of child: Int) -> Bool {
        parent.hasOneChild || parent.foreignKey == resources[child].key
            || field(parent.foreignKey, of: child)?.constraints.isUnique == true
    }

    /// The keys that records of `resources[child]` name by one of its `references`, with their codecs undone.
    package func keys(namedBy reference: Parent, of child: Int, in records: [JSONValue]) -> [JSONValue] {
        let type = field(reference.typeField, of: child)
        let own = records.filter { record in type.flatMap { record[$0.path]?.string } == reference.typeWord }
        return plainValues(of: reference.foreignKey, of: child, in: own).flatMap { $0.array ?? [$0] }
    }

    /// What the records hold in a field of `resources[resource]`, with its codecs undone and without nulls.
    package func plainValues(of name: String?, of resource: Int, in records: [JSONValue]) -> [JSONValue] {
        guard let field = field(name, of: resource) else { return [] }
        return records.compactMap { $0[field.path].flatMap(field.shape.plain) }.filter { !$0.isNull }
    }
}
