/// The keys that each kind of map may have. A test holds Schemas/restgen.schema.json to these.
enum Vocabulary: String, CaseIterable {
    case document, api, transformer, type, field, parameter, placeholder, recipeField, resource, belongsTo, inverse
    case idempotency
    case filter, sort, group, route, envelope, pagination, pageSource, fieldErrors, auth, part, xml, xmlRoots
    case include, relationInclude, batch

    static let conventions = [
        "keys", "suffix", "envelope", "update", "foreignKey", "nested", "pagination", "sortParam", "validationStatus",
        "fieldErrors", "encoding", "replies", "error", "headers", "auth", "merges", "idempotency",
    ]

    private static let definition = ["fields", "extends", "recipes", "extra", "enum", "closed", "oneOf", "tag"]
    private static let typed = ["type", "optional", "swiftName", "doc", "deprecated"] + definition
    private static let valued = typed + ["from", "transform", "default", "example", "secret"]

    var keys: [String] {
        switch self {
        case .document:
            ["version", "api", "include", "import", "only", "transformers", "types", "resources", "groups", "routes"]
        case .api:
            [
                "name", "doc", "baseURL", "style", "forms", "prefix", "access", "imports", "methods", "timeZone",
                "include",
            ]
                + Self.conventions
        case .transformer: ["date", "map", "wire", "swift", "doc"]
        case .type: Self.typed + ["xml"]
        case .field:
            Self.valued + ["readOnly", "writeOnly", "only", "lossy", "style", "sendsNull", "xml"]
                + ["onDraft", "serverDefault", "min", "max", "minLength", "maxLength", "pattern", "unique"]
        case .parameter: Self.valued + ["style", "assumed", "allowReserved"]
        case .placeholder: ["type", "enum", "closed", "swiftName", "doc"]
        case .recipeField: ["from", "transform"]
        case .resource:
            ["fields", "extends", "extra", "recipes", "swiftName", "doc", "deprecated", "path", "params", "key"]
                + [
                    "actions", "belongsTo", "hasMany", "hasOne", "filters", "sort", "query", "routes", "fixtures",
                    "accessor", "type", "xml", "include", "batch",
                ]
                + Self.conventions
        case .belongsTo:
            ["resource", "from", "optional", "onDelete", "nested", "swiftName", "doc", "typeFrom", "include"]
                + ["key", "typeKey"]
        case .inverse:
            ["resource", "via", "swiftName", "doc", "keys", "from", "through", "source", "attributes", "include"]
                + ["onDelete"]
        case .include: ["param", "style", "beside"]
        case .relationInclude: ["as", "param", "style", "at", "beside"]
        case .batch: ["param", "style", "max"]
        case .filter: ["assumed", "all", "exact"]
        case .sort: ["by", "direction"]
        case .group: ["routes", "swiftName", "doc"] + Self.conventions
        case .route:
            ["route", "params", "query", "body", "returns", "status", "example", "recipe", "port", "timeout"]
                + ["cookies", "parts", "replyHeaders", "baseURL", "cachePolicy", "swiftName", "doc", "deprecated"]
                + ["closed", "streamFlag", "type", "xml"] + Self.conventions
        case .envelope: ["request", "one", "many"]
        case .pagination:
            ["style", "page", "size", "offset", "cursor", "in", "first", "items", "pageSize"]
                + ["next", "more", "last", "pages", "total"]
        case .pageSource: ["header"]
        case .idempotency: ["header", "lifetime"]
        case .fieldErrors: ["at", "field", "message"]
        case .auth: ["header", "prefix", "query", "cookie"]
        case .part: ["style", "contentType"]
        case .xml: ["name", "prefix", "namespace", "attribute", "text", "wrapped", "item"]
        case .xmlRoots: ["request", "reply"]
        }
    }

    /// What a message calls such a map.
    var phrase: String {
        switch self {
        case .document: "a schema"
        case .inverse: "a 'hasMany' or 'hasOne'"
        case .recipeField: "a recipe's field"
        case .xmlRoots: "a route's 'xml'"
        case .relationInclude: "a relation's 'include'"
        case .pageSource: "a place in a reply"
        case .transformer, .type, .field, .parameter, .placeholder, .resource, .filter, .group, .route, .part:
            "a \(rawValue)"
        case .api, .belongsTo, .sort, .envelope, .pagination, .fieldErrors, .idempotency, .auth, .xml, .include, .batch:
            "'\(rawValue)'"
        }
    }

    var keySet: Set<String> { Self.keySets[self] ?? [] }

    private static let keySets = Dictionary(allCases.map { ($0, Set($0.keys)) }) { first, _ in first }
}
