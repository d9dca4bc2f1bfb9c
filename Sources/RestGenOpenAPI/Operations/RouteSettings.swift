import RestGenSchema

/// The conventions that a route needs, or that a level of the schema passes on.
struct RouteSettings {
    enum Need: String {
        case none, optional, required
    }

    var scheme: Node?
    /// Nil where the document says nothing of credentials.
    var need: Need?
    /// Nil takes whatever is inherited, here and for `encoding`.
    var error: String?
    var encoding: String?
    var headers: [(name: String, value: Node)] = []

    /// What most of `routes` have, given that they inherit `outer`, which is nil for the whole API.
    static func shared(by routes: [RouteSettings], under outer: RouteSettings?) -> RouteSettings {
        var result = outer ?? RouteSettings()
        guard routes.count > 1 || outer == nil else { return result }
        if outer == nil {
            result.scheme = commonest(routes.compactMap(\.scheme), by: \.contentKey)
            result.need = result.scheme == nil ? nil : .required
        } else if let need = commonest(routes.compactMap(\.need), by: \.rawValue),
            routes.count(where: { $0.need == need }) * 2 > routes.count
        {
            result.need = need
        }
        result.error = commonest(routes.compactMap(\.error), by: \.self) ?? result.error
        let encodings = routes.compactMap(\.encoding).filter { $0 == "json" || $0 == "form" }
        result.encoding = commonest(encodings, by: \.self) ?? result.encoding
        result.headers = (routes.first?.headers ?? []).filter { header in
            let key = header.value.contentKey
            return routes.allSatisfy { $0.headers.contains { $0.name == header.name && $0.value.contentKey == key } }
        }
        return result
    }

    /// The keys that turn `outer` into these settings.
    func keys(under outer: RouteSettings, at location: SourceLocation) -> [(String, Node?)] {
        let own = headers.filter { header in !outer.headers.contains { $0.name == header.name } }
        return [
            ("encoding", encoding == outer.encoding ?? "json" ? nil : encoding.map { .plain($0, at: location) }),
            ("auth", auth(under: outer, at: location)),
            ("error", error == outer.error ? nil : error.map { .text($0, at: location) }),
            ("headers", .section(own.map { ($0.name, $0.value) }, at: location)),
        ]
    }

    private func auth(under outer: RouteSettings, at location: SourceLocation) -> Node? {
        guard let need else { return nil }
        if need != .none, let scheme, scheme.contentKey != outer.scheme?.contentKey {
            return need == .required
                ? scheme : .list((scheme.items ?? [scheme]) + [.plain("optional", at: location)], at: location)
        }
        return need == outer.need ? nil : .plain(need.rawValue, at: location)
    }

    /// The first of the most frequent.
    private static func commonest<Value>(_ values: [Value], by key: (Value) -> String) -> Value? {
        let keys = values.map(key)
        let counts = Dictionary(keys.map { ($0, 1) }, uniquingKeysWith: +)
        let most = counts.values.max()
        return keys.firstIndex { counts[$0] == most }.map { values[$0] }
    }
}
