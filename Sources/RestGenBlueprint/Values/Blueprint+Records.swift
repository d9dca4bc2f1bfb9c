import RestGenJSON

extension Blueprint {
    /// A field of `resources[resource]`.
    package func field(_ name: String?, of resource: Int) -> Field? {
        object(resources[resource].type)?.fields.first { $0.name == name }
    }

    /// Whether no two records of `resources[child]` may share the parent.
    package func isExclusive(_ parent: Parent, of child: Int) -> Bool {
        parent.hasOneChild || parent.foreignKey == resources[child].key
            || field(parent.foreignKey, of: child)?.constraints.isUnique == true
    }

    /// What the records hold in a field of `resources[resource]`, with its codecs undone and without nulls.
    package func plainValues(of name: String?, of resource: Int, in records: [JSONValue]) -> [JSONValue] {
        guard let field = field(name, of: resource) else { return [] }
        return records.compactMap { $0[field.path].flatMap(field.shape.plain) }.filter { !$0.isNull }
    }
}
