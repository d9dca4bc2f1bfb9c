import RestGenJSON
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
    let collection: ResourcePath
    /// What ends the path of a record.
    let suffix: String
    /// Nil for a singleton.
    let key: Property?
    /// Set if the key is more than the last segment of a record's path.
    var resourceName: ResourceName?
    @RESTBox var list: ListShape?
    var actions: [Action] = []
    /// The name of its type, or for an inline schema the name to ask for.
    var name: String = ""
    /// The member of the client that gives its routes, if that is not named after the type.
    var accessor: String?
    /// Whether another resource has the schema's own type, so that this one has a copy.
    var isCopy: Bool = false

    func action(_ name: String) -> Action? { actions.first { $0.name == name } }
}
