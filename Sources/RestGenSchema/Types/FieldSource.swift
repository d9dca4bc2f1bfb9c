/// A field while it is being resolved, with the nodes that must wait until every type is known.
///
/// A type that extends another shares its sources, so each is checked once.
final class FieldSource: Hashable {
    var field: Field
    let owner: TypeID
    let form: Form
    /// For a foreign key or a list of keys that a relation added, the resource whose key gives it its type.
    var parent: TypeID?
    /// For the type field that a polymorphic `belongsTo` added, the enum that it has unless a declared field serves.
    var words: EnumType?
    /// False when its `from` is faulty, so that `field.path` is only a guess.
    var isPathKnown = true
    /// The fields whose defaults fill the gaps in this field's default.
    var defaultsUsed: [FieldSource] = []
    /// How many levels of other defaults its default holds.
    var defaultDepth: Int = 0
    /// For a foreign key, the `transform` of the key that it leads to, once that has been looked up.
    var keyTransform: Node??

    init(_ field: Field, owner: TypeID, form: Form) {
        self.field = field
        self.owner = owner
        self.form = form
    }

    /// The type of a field that a relation added, given that of what it holds.
    func type(holding held: TypeReference) -> TypeReference {
        held.wrapped(in: field.type.peeled.map { [$0.container] } ?? [])
    }

    var hasDefault: Bool { form["default"] != nil }
    var pathLocation: SourceLocation { form["from"]?.location ?? field.location }

    /// Brings the wire's side of the field into line with its type, transformers and values.
    func settleWire(in api: API) { field.wire = field.wire(at: field.path, through: field.transform, in: api) }

    static func == (left: FieldSource, right: FieldSource) -> Bool { left === right }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
