/// What the stages of resolving share: the IR so far, and what they know of it that the IR does not keep.
final class Context {
    /// A type whose name is taken and whose definition is still to be read.
    struct PendingType {
        var id: TypeID
        var form: Form
        var keys: KeyStyle
    }

    let reporter: Reporter
    var api: API
    var names: [String: TypeID] = [:]
    /// The `swift:` names of hand-written transformers.
    var swiftTypes: Set<String> = []
    /// Nil for one whose definition is faulty.
    var transformers: [String: TransformerSource?] = [:]
    var objects: [TypeID: ObjectSource] = [:]
    var resources: [TypeID: ResourceSource] = [:]
    /// How many lists, maps and further aliases each resolved alias stands for.
    var aliasDepths: [TypeID: Int] = [:]
    var pendingTypes: [PendingType] = []
    var pendingObjects: [ObjectSource] = []
    /// The types that each spelling gives, once aliases are resolved.
    var spellings: [String: TypeReference]?
    /// The standard methods, and those of `api.methods`.
    var methods: [Route.Method] = Route.Method.standard
    var usesFiles = false
    let fileHolders: TypeSearch = TypeSearch()

    init(reporter: Reporter, root: SourceLocation) {
        self.reporter = reporter
        api = API(name: FileName.apiName(for: root.file), location: root)
    }

    /// What `type` is declared as, seen through aliases; nil for a scalar or a container.
    func definition(of type: TypeReference) -> TypeDeclaration.Definition? {
        guard case .named(let id) = api.resolved(type) else { return nil }
        return api[id].definition
    }

    /// Whether `type` rests on something whose fault has been reported. Checks pass over such types.
    func isUnknown(_ type: TypeReference) -> Bool { api.resolved(type).innermost == .unknown }

    /// Whether a value is one word on the wire, as a placeholder or a header needs.
    func isWord(_ type: TypeReference) -> Bool {
        if case .scalar(let scalar) = api.resolved(type) {
            return scalar != .json && scalar != .file && scalar != .data
        }
        if case .enumeration? = definition(of: type) { return true }
        return isUnknown(type)
    }

    /// Whether a value can be a JSON object, as a tag or a form needs.
    func isWrittenAsObject(_ type: TypeReference) -> Bool {
        switch api.resolved(type) {
        case .map, .scalar(.json): return true
        case .named(let id):
            if case .union = api[id].definition { return true }
            return objects[id]?.layout.isArray == false
        default: return isUnknown(type)
        }
    }

    /// Finishes every type that has been named or hoisted, so that values can be checked against it.
    func completeTypes() { ObjectAssembler(context: self).completeTypes() }

    /// What messages call an inline type: `Post.publish.body`.
    func name(_ part: String, in owner: Owner) -> String {
        [owner.resource.map { api[$0].name }, owner.route, part].compactMap { $0 }.joined(separator: ".")
    }

    func quoted(_ type: TypeReference) -> String { api.spelling(of: type).quoted }

    /// Reports a name that is not defined, unless part of the schema could not be read.
    func undefined(_ noun: String, _ name: String, among names: @autoclosure () -> [String], at place: SourceLocation) {
        guard !reporter.isIncomplete else { return }
        let suggestion = reporter.suggestion(for: name, among: names())
        reporter.error("unknown \(noun) \(name.quoted)\(suggestion ?? "")", at: place)
    }

    /// The field of `object` with this name.
    func field(_ name: String, of object: ObjectSource, at location: SourceLocation) -> FieldSource? {
        if let field = object.fieldsByName[name] { return field }
        if !object.isIncomplete {
            let owner = " of \(api[object.id].name.quoted)"
            reporter.unknown("field", name, context: owner, among: object.fields.map(\.field.name), at: location)
        }
        return nil
    }
}
