/// A resource while it is being resolved.
final class ResourceSource {
    /// One `belongsTo`, or one alternative of a polymorphic one.
    final class Link {
        let name: String
        /// The context keeps every resource. Were this strong, a long chain of parents would be freed by recursion.
        unowned let parent: ResourceSource
        let form: Form
        let location: SourceLocation
        /// What the type field holds for this parent; nil unless the link is polymorphic.
        let word: String?
        /// The foreign key, once the model is assembled.
        var field: FieldSource?
        var onDelete: Blueprint.Parent.OnDelete = .restrict
        /// The name of the parent's `hasMany` or `hasOne` for this link.
        var inverseName: String?

        init(name: String, parent: ResourceSource, word: String?, form: Form, location: SourceLocation) {
            self.word = word
            self.name = name
            self.parent = parent
            self.form = form
            self.location = location
        }

        var fieldName: String { form["key"]?.text ?? name + "ID" }
        var typeField: String? { word == nil ? nil : form["typeKey"]?.text ?? name + "Type" }
    }

    /// One `hasMany` or `hasOne`.
    struct Inverse {
        let entry: Node.Entry
        let kind: Relation.Kind
        let form: Form
        /// Nil after a fault.
        let target: TypeID?
    }

    var resource: Resource
    /// Its place in `API.resources`.
    let index: Int
    let form: Form
    var conventions = Conventions(style: .plain)
    /// Nil for a singleton.
    var keyName: String?
    var keyField: FieldSource?
    /// Nil unless its records travel as JSON:API's resource objects.
    var jsonAPIType: String?
    var links: [Link] = []
    var inverses: [Inverse] = []
    /// Whether a faulty `belongsTo` is missing from `links`.
    var hasFaultyLink = false

    init(resource: Resource, index: Int, form: Form) {
        self.index = index
        self.resource = resource
        self.form = form
    }

    var id: TypeID { resource.model }
    /// A faulty `path` has no parts, and neither have the routes built on it.
    var hasPath: Bool { !resource.path.parts.isEmpty }

    /// The keys that the schema gives a relation.
    func form(of relation: Relation) -> Form {
        links.first { $0.name == relation.name }?.form ?? inverses.first { $0.entry.key == relation.name }?.form
            ?? Form(at: relation.location)
    }

    /// The path of one record, with `placeholder` for its key.
    func recordPath(_ placeholder: String?) -> PathTemplate {
        guard hasPath, let placeholder else { return resource.path }
        var path = resource.path.appending(segment: .placeholder(placeholder))
        if resource.path.description.hasSuffix("/"), resource.path.description != "/" { path.append(.literal("/")) }
        return path
    }
}
