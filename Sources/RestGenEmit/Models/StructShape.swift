/// A generated struct: a model, or a resource's `Draft`, `Patch` or `Query`.
struct StructShape {
    var name: String
    var conformances: [String]
    var doc: DocComment
    var properties: [Property]
    /// The model that a draft or a patch belongs to.
    var resource: String?
    /// The property that addresses a resource's records.
    var key: Property?
    /// The arguments of a resource's `RESTRecordInfo`.
    var recordInfo: [String] = []
    /// Contexts of the `Enum` and `Struct` templates, for the types inside it.
    var enums: [TemplateValue] = []
    var structs: [TemplateValue] = []

    func context(access: String, isNested: Bool) -> TemplateValue {
        let indent = isNested ? 8 : 4
        let conformances = conformances + (properties.contains { $0.isSecret || $0.hasBox } ? ["RESTMirrored"] : [])
        var boxes = NameScope(reserved: Set(properties.map(\.name)))
        let members = properties.map { property in
            property.context(box: property.hasBox ? boxes.claim("_" + property.name) : nil, indent: indent + 8)
        }
        let keyContext = key.map { key -> TemplateValue in
            [
                "keyName": .string(Identifier.escaped(key.name)), "keyType": .string(key.type),
                "isIdentity": .bool(!properties.contains { $0.name == "id" }),
            ]
        }
        return [
            "name": .string(name), "doc": doc.context, "conformances": .string(conformances.joined(separator: ", ")),
            "isNested": .bool(isNested), "resource": resource.map(TemplateValue.string) ?? .null,
            "properties": .list(members), "hasProperties": .bool(!members.isEmpty),
            "hasDeprecations": .bool(properties.contains { $0.deprecation != nil }), "key": keyContext ?? .null,
            "initializer": .string(
                LineWrapping.list(access + "init(", properties.map(\.parameter), ") {", indent: indent)),
            "make": .string(
                LineWrapping.list("Self(", properties.map { "\($0.name): $0.next()" }, ")", indent: indent + 8)),
            "recordInfo": recordInfo.isEmpty
                ? .null : .string(LineWrapping.list("RESTRecordInfo(", recordInfo, ")", indent: 8)),
            "enums": .list(enums), "structs": .list(structs),
        ]
    }
}
