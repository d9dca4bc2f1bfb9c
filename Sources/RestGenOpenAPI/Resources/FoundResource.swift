import RestGenSchema

/// Operations that list, read and change the records of one schema.
struct FoundResource {
    struct Action {
        var name: String
        var operation: DocumentOperation
        /// The key that the reply's record stands under.
        var envelope: String?
        /// False for a reply that is not the record, such as an empty one.
        var returnsRecord: Bool = true
    }

    /// The schema as an operation refers to it.
    let model: Node
    let properties: [Property]
    /// The collection's path, without the suffix.
    let path: String
    let suffix: String
    /// Nil for a singleton.
    let key: Property?
    var list: ListShape?
    var actions: [Action] = []

    /// Declares the model, if it has not been.
    func name(in types: TypeTranslator) -> String? {
        let last = path.split(separator: "/").last { !$0.contains("{") } ?? "Record"
        let hint = Inflector.singular(OperationNamer.upper(Words.split(String(last))))
        return types.type(of: model, named: hint, use: .reply).objectName
    }
}
