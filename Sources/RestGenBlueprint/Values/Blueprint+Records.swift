import RestGenJSON

extension Blueprint {
    /// A field of `resources[resource]`.
    package func field(_ name: String?, of resource: Int) -> Field? {
        object(resources[resource].type)?.fields.first { $0.name == name }
    }

    /// What the records hold in a field of `resources[resource]`, with its codecs undone and without nulls.
    package func plainValues(of name: String?, of resource: Int, in records: [JSONValue]) -> [JSONValue] {
        guard let field = field(name, of: resource) else { return [] }
        return records.compactMap { $0[field.path].flatMap(field.shape.plain) }.filter { !$0.isNull }
    }
}
