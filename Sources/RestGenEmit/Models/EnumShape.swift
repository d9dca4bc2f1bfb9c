import RestGenJSON

/// A generated set of strings or integers.
struct EnumShape {
    var name: String
    var doc: DocComment
    var cases: [(name: String, value: JSONValue)]
    var isOpen: Bool = false

    func context(isNested: Bool) -> TemplateValue {
        let members = cases.map { name, value -> TemplateValue in
            [
                "name": .string(Identifier.escaped(name)),
                "value": .string(value.string.map(StringLiteral.quoted) ?? String(value.int ?? 0)),
                "isImplicit": .bool(value.string?.utf8.elementsEqual(name.utf8) == true),
            ]
        }
        let list = cases.map { "." + Identifier.escaped($0.name) }
        // The declaration that the list follows takes up to this much of its line.
        let fits = list.reduce(44) { $0 + $1.utf8.count + 2 } <= LineWrapping.width
        let lines = LineWrapping.prose(list.joined(separator: ", ") + ",", width: LineWrapping.width - 8)
        return [
            "name": .string(name), "doc": doc.context, "isOpen": .bool(isOpen), "isNested": .bool(isNested),
            "rawType": cases.first?.value.string == nil ? "Int" : "String", "cases": .list(members),
            "allCases": fits
                ? "[\(list.joined(separator: ", "))]" : "[\n\(lines.map { "        \($0)\n" }.joined())    ]",
        ]
    }
}
