import RestGenJSON
import RestGenSchema

/// One property of a generated struct, with everything about it already spelled in Swift.
struct Property {
    /// Not escaped.
    var name: String
    var type: String
    /// Nil for the property that keeps undeclared keys.
    var path: JSONPath?
    var isOptional: Bool = false
    var isConstant: Bool = false
    var transformer: String?
    var defaultValue: String?
    var isLossy: Bool = false
    var isSecret: Bool = false
    var timeZone: String?
    /// Whether it tells untouched from null.
    var isClearable: Bool = false
    var isBoxed: Bool = false
    var writesNull: Bool = false
    /// The `@available` attribute of a deprecated property.
    var deprecation: String?
    var doc: DocComment = DocComment(nil)

    /// The initialiser could not assign to a deprecated property without a warning, but it can to a box.
    var hasBox: Bool { isBoxed || deprecation != nil }

    /// The property as a parameter of the memberwise initialiser.
    var parameter: String {
        let initial = defaultValue ?? (path == nil ? "[:]" : isOptional ? "nil" : nil)
        return "\(Identifier.escaped(name)): \(type)" + (initial.map { " = " + $0 } ?? "")
    }

    /// `box` is the name of the stored property behind it, if it has one.
    func context(box: String?, indent: Int) -> TemplateValue {
        [
            "name": .string(Identifier.escaped(name)), "type": .string(type), "doc": doc.context,
            "keyword": isConstant ? "let" : "var", "isConstant": .bool(isConstant), "isOptional": .bool(isOptional),
            "box": box.map(TemplateValue.string) ?? .null, "attribute": deprecation.map(TemplateValue.string) ?? .null,
            "path": path.map { .string(StringLiteral.quoted($0)) } ?? .null,
            "mapping": .string(mapping(indent: indent)),
        ]
    }

    private func mapping(indent: Int) -> String {
        var arguments = ["\\." + Identifier.escaped(name), StringLiteral.quoted(name)]
        guard let path else { return "$0.extra(\(arguments.joined(separator: ", ")))" }
        if path.steps.count != 1 || !path.description.utf8.elementsEqual(name.utf8) {
            arguments.append("from: " + StringLiteral.quoted(path))
        }
        if let transformer { arguments.append("via: " + transformer) }
        let calls = [
            defaultValue.map { ".defaults(to: \($0))" }, isLossy ? ".lossy()" : nil, writesNull ? ".writesNull()" : nil,
            isSecret ? ".secret()" : nil, timeZone.map { ".timeZone(\(StringLiteral.quoted($0)))" },
        ]
        let modifiers = calls.compactMap { $0 }
        let head = modifiers.isEmpty && transformer == nil ? "$0.plain(" : isClearable ? "$0.clearable(" : "$0.field("
        return LineWrapping.chain(LineWrapping.list(head, arguments, ")", indent: indent), modifiers, indent: indent)
    }
}
