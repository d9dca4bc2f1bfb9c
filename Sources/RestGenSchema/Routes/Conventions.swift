import RestGenJSON

/// The settings that pass from the API to its resources and on to their routes.
struct Conventions {
    /// Paths whose keys may hold `{singular}` and `{plural}`.
    struct Envelope {
        var request: JSONPath?
        var one: JSONPath?
        /// Nil while nothing has set it, which leaves it to the style.
        var many: JSONPath??
    }

    /// How related records are asked for. `beside` may hold `{plural}`, which is the target's.
    struct Include {
        var parameter: String?
        var style: ListStyle = .comma
        var beside: JSONPath?
    }

    enum Header {
        case constant(Route.Header)
        case parameter(Parameter)

        var name: String {
            switch self {
            case .constant(let header): header.name
            case .parameter(let parameter): parameter.wireName
            }
        }
    }

    enum AuthNeed {
        case none, optional, required
    }

    enum ReplyFormat: String, CaseIterable {
        case json, xml
    }

    let style: ServerStyle
    var keys: KeyStyle
    /// Nil while nothing has set it, which leaves it to the style.
    var ownSuffix: String?
    var envelope = Envelope()
    var update: Route.Method = .patch
    var merges: Bool = false
    var idempotency: Blueprint.Idempotency?
    var foreignKey: JSONPath?
    var isNested: Bool
    /// Without a parameter, only the relations that name their own can be included.
    var include = Include()
    @RESTBox var pagination: Pagination?
    var sortParameter: String
    var validationStatus: Int
    var fieldErrors: FieldErrors
    var encoding: Blueprint.Body.Encoding = .json
    var replies: ReplyFormat = .json
    var errorType: TypeReference?
    var headers: [Header] = []
    /// The nearest kind of credentials, which `none` leaves for a nearer `optional` to use.
    var authScheme: AuthScheme?
    /// Nil until an `auth` key is met.
    var authNeed: AuthNeed?

    init(style: ServerStyle) {
        self.style = style
        keys = style == .plain || style == .jsonapi ? .asWritten : .snakeCase
        isNested = style == .plain
        sortParameter = style == .django ? "ordering" : "sort"
        validationStatus = style == .django ? 400 : 422
        fieldErrors = style.fieldErrors
        if style == .rails { envelope.request = JSONPath(key: "{singular}") }
        if style == .laravel { envelope = Envelope(one: JSONPath(key: "data"), many: JSONPath(key: "data")) }
        if [.django, .laravel, .jsonapi].contains(style) { pagination = style.pagination(.page) }
        if style == .jsonapi { include = Include(parameter: "include", beside: JSONPath(key: "included")) }
    }

    var suffix: String { ownSuffix ?? (style == .rails ? "." + replies.rawValue : style == .django ? "/" : "") }

    var auth: RouteAuth {
        guard let authScheme, authNeed != AuthNeed.none else { return .none }
        return authNeed == .optional ? .optional(authScheme) : .required(authScheme)
    }

    /// Django and FastAPI wrap a list only when a paginator does.
    var listEnvelope: JSONPath? {
        if let many = envelope.many { return many }
        if style == .fastapi, pagination?.style == .page { return JSONPath(key: "items") }
        return style == .django && pagination != nil ? JSONPath(key: "results") : nil
    }

    func foreignKeyPath(for relation: String) -> JSONPath {
        if let foreignKey { return foreignKey.substituting("{name}", by: keys.spell(relation)) }
        return JSONPath(
            key: keys.spell(relation + (style == .plain ? "Id" : [.django, .jsonapi].contains(style) ? "" : "_id")))
    }

    /// The wire key of a field that a relation adds, such as `commentable_type` for the ending `Type`.
    func path(for stem: String, ending: String) -> JSONPath {
        JSONPath(key: keys.spell(stem + (style == .plain || style == .jsonapi ? ending : "_" + ending.lowercased())))
    }

    func keyListPath(for relation: String, field: String) -> JSONPath {
        if style == .django || style == .jsonapi { return JSONPath(key: keys.spell(relation)) }
        guard field.hasSuffix("IDs") else { return JSONPath(key: keys.spell(field)) }
        return path(for: String(field.dropLast(3)), ending: "Ids")
    }

    /// What the type field of a polymorphic `belongsTo` holds for a resource.
    func typeWord(for resource: Resource) -> String { (style == .laravel ? "App\\Models\\" : "") + resource.name }

    /// An envelope's path with the resource's names filled in.
    func named(_ path: JSONPath?, for resource: Resource?) -> JSONPath? {
        guard let path, let resource else { return path }
        let spelling = keys == .asWritten ? KeyStyle.camelCase : keys
        return path.substituting("{singular}", by: spelling.spell(resource.name))
            .substituting("{plural}", by: spelling.spell(resource.pluralName))
    }
}

extension JSONPath {
    fileprivate func substituting(_ mark: String, by text: @autoclosure () -> String) -> JSONPath {
        JSONPath(
            steps: steps.map { step in
                guard case .key(let key) = step, key.utf8.contains(0x7B) else { return step }
                return .key(key == mark ? text() : key.replacing(mark, with: text()))
            })
    }
}
