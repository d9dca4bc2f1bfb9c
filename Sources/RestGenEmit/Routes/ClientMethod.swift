/// One method of a generated client.
struct ClientMethod {
    /// Not escaped.
    var name: String
    var parameters: [String]
    var result: String?
    var body: [String]
    var doc: DocComment
    var isAsync: Bool = true
    var attributes: [String] = []

    func context(access: String) -> TemplateValue {
        let tail = ")" + (isAsync ? " async throws" : "") + (result.map { " -> " + $0 } ?? "") + " {"
        return [
            "name": .string(Identifier.escaped(name)), "doc": doc.context,
            "attributes": .list(attributes.map(TemplateValue.string)), "body": .list(body.map(TemplateValue.string)),
            "signature": .string(
                LineWrapping.list("\(access)func \(Identifier.escaped(name))(", parameters, tail, indent: 4)),
        ]
    }
}
