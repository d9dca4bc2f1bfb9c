/// An object type while it is being resolved.
final class ObjectSource {
    let id: TypeID
    let recipes: Node?
    var ownFields: [FieldSource] = []
    var bases: [(id: TypeID, location: SourceLocation)] = []
    var extra: TypeReference?
    /// Whether a fault may have cost it a field, so that a name it lacks is no news.
    var isIncomplete = false
    /// All its fields, once its bases are copied in.
    private(set) var fields: [FieldSource] = []
    private(set) var fieldsByName: [String: FieldSource] = [:]
    /// The paths of the recipe `standard`.
    var layout = PathTree()

    init(id: TypeID, recipes: Node?) {
        self.id = id
        self.recipes = recipes
    }

    /// Adds a field at the end, or in the place of one with its name.
    func set(_ field: FieldSource) {
        let old = fieldsByName.updateValue(field, forKey: field.field.name)
        if let old, let index = fields.firstIndex(where: { $0 === old }) {
            fields[index] = field
        } else {
            fields.append(field)
        }
    }

    func prepend(_ field: FieldSource) {
        fieldsByName[field.field.name] = field
        fields.insert(field, at: 0)
    }
}
