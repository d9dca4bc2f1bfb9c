import RestGenSchema

/// A property of an object, gathered from all the schemas that the object is made of.
struct Property {
    /// The key on the wire.
    var name: String
    var schema: Node
    var isRequired: Bool
    var isNullable: Bool = false
    var isReadOnly: Bool = false
    var isWriteOnly: Bool = false
}
