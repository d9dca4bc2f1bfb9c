/// An endpoint as data, which a later launch can send although its schema has changed. It holds no credential.
///
/// Its JSON is part of the outbox's stored format.
package struct StoredCall: RESTModel {
    var method: String
    var path: String
    /// The values of the path's placeholders.
    var values: [String: String]
    var query: String
    var headers: [String: String]
    /// Timeouts, auth, envelopes and the like, by name.
    var settings: [String: JSONValue]
    /// Inside its envelope, and before any format. Each file of a multipart body is a unique string.
    package var body: JSONValue?
    /// Whether it has a format, a recipe or a secret header, which only the app's own route can give.
    package var needsRoute: Bool

    package static let restMapping: RESTMapping<StoredCall> = RESTMapping {
        $0.plain(\.method, "method")
        $0.plain(\.path, "path")
        $0.plain(\.values, "values")
        $0.plain(\.query, "query")
        $0.plain(\.headers, "headers")
        $0.plain(\.settings, "settings")
        $0.plain(\.body, "body")
        $0.plain(\.needsRoute, "needsRoute")
    } make: {
        StoredCall(
            method: $0.next(), path: $0.next(), values: $0.next(), query: $0.next(), headers: $0.next(),
            settings: $0.next(), body: $0.next(), needsRoute: $0.next())
    }
}

extension StoredCall {
    private static let styles: [RESTListStyle] = [
        .repeat, .comma, .brackets, .space, .pipe, .flat, .pairs, .json, .jsonItems, .bare,
    ]

    /// `files` gets those of a multipart body, by their strings.
    package init(_ endpoint: RESTEndpoint, files: inout [String: RESTFile]) throws {
        if let fault = endpoint.fault { throw fault }
        if let problem = endpoint.template.problem { throw RESTError(.invalidRequest, problem) }
        let open = endpoint.headers.filter { !Self.isSecret($0.name, in: endpoint) }
        (method, path, values) = (endpoint.method.rawValue, endpoint.path, endpoint.template.values)
        query = [endpoint.template.query, endpoint.parameters.urlEncoded].filter { !$0.isEmpty }.joined(separator: "&")
        headers = Dictionary(open.map { ($0.name, $0.value) }) { $1 }
        needsRoute =
            !(endpoint.bodyFormat is RESTJSONFormat) || endpoint.anyRecipe != nil || !endpoint.cookies.fields.isEmpty
            || endpoint.headers.contains { Self.isSecret($0.name, in: endpoint) }
        var (encoding, styles): (String, [String: RESTListStyle]) = ("json", [:])
        switch endpoint.body?.encoding {
        case .form(let given): (encoding, styles) = ("form", given)
        case .multipart(let given): (encoding, styles) = ("multipart", given)
        case .json, nil: break
        case .encodedJSON, .raw: throw RESTError(.invalidRequest, "a raw body cannot be queued")
        }
        if let value = endpoint.body?.value {
            let tree = try WireCoding.tree(value, recipe: endpoint.anyRecipe, collectsFiles: encoding != "json")
            (body, files) = (tree.json, tree.files)
        }
        let (write, errors) = (endpoint.recordWrite, endpoint.errorShape)
        let parts: [String: [String?]] = endpoint.form.parts.mapValues {
            [$0.style.map { "\($0)" }, $0.contentType, $0.omitsEmpty ? "omitsEmpty" : nil]
        }
        let paths: [JSONPath?] = [endpoint.requestPath, endpoint.replyPath, errors.path, errors.field, errors.message]
        let all: [String: any RESTValue] = [
            "port": endpoint.portNumber, "timeout": endpoint.timeLimit, "auth": "\(endpoint.authNeed)",
            "schemes": endpoint.authSchemes.map(\.words),
            "server": endpoint.ownServer.map { [$0.baseURL, $0.usualBaseURL] },
            "secrets": endpoint.secretNames.sorted(), "paths": paths.map { $0?.description },
            "validationStatus": errors.status,
            "encoding": encoding, "styles": styles.mapValues { "\($0)" }, "parts": parts,
            "dialect": "\(endpoint.form.dialect)",
            "bodyType": endpoint.body.flatMap { _mangledTypeName(type(of: $0.value)) },
            "repliesWithRecord": endpoint.effect?.repliesWithRecord,
            "overlays": endpoint.readsFirst, "replaces": write.replacesRecord,
            "omittedWhenNull": write.isClosed ? write.omittedWhenNull : nil,
            "idempotencyHeader": endpoint.idempotency?.header, "idempotencyLifetime": endpoint.idempotency?.lifetime,
        ]
        settings = try all.mapValues { try $0.jsonValue() }.filter { !$1.isNull }
    }

    /// The header by which the server tells a repeated create, and for how many seconds.
    package var idempotency: (header: String, lifetime: Double)? {
        guard let header: String = self["idempotencyHeader"], let lifetime: Double = self["idempotencyLifetime"] else {
            return nil
        }
        return (header, lifetime)
    }

    /// The endpoint again. `route` is the app's present one for the same action, and `stored` the record on the server.
    package func endpoint(route: RESTEndpoint?, files: [String: RESTFile] = [:], over stored: JSONValue? = nil) throws
        -> RESTEndpoint
    {
        func style(_ name: String?) -> RESTListStyle? { Self.styles.first { "\($0)" == name } }
        var endpoint = RESTEndpoint()
        endpoint.method = RESTMethod(rawValue: method)
        endpoint.template = PathTemplate(literal: path + "?" + query, values: values)
        for (name, value) in headers.sorted(by: { $0.key < $1.key }) { endpoint.headers[name] = value }
        if let route {
            for (name, value) in route.headers where Self.isSecret(name, in: route) { endpoint.headers[name] = value }
            endpoint.cookies = route.cookies
            if needsRoute { (endpoint.bodyFormat, endpoint.anyRecipe) = (route.bodyFormat, route.anyRecipe) }
        }
        (endpoint.portNumber, endpoint.timeLimit, endpoint.secretNames) = (
            self["port"], self["timeout"], Set(self["secrets"] as [String]? ?? [])
        )
        endpoint.authNeed = [.required, .never].first { "\($0)" == self["auth"] } ?? .optional
        endpoint.authSchemes = (self["schemes"] as [[String]]? ?? []).compactMap(RESTAuthScheme.init)
        if let server: [String?] = self["server"], let own = server.first ?? nil {
            endpoint.ownServer = (own, server.last ?? nil)
        }
        if let paths = try (self["paths"] as [String?]?)?.map({ try $0.map { try JSONPath(parsing: $0) } }),
            paths.count == 5
        {
            (endpoint.requestPath, endpoint.replyPath) = (paths[0], paths[1])
            endpoint.errorShape = FieldErrorShape(
                path: paths[2], field: paths[3], message: paths[4], status: self["validationStatus"] ?? 422)
        }
        endpoint.form.dialect = [.php, .django].first { "\($0)" == self["dialect"] } ?? .plain
        for (name, part) in self["parts"] as [String: [String?]]? ?? [:] where part.count == 3 {
            endpoint.form.parts[name] = FormFields.Part(
                style: style(part[0]), contentType: part[1], omitsEmpty: part[2] != nil)
        }
        guard let body else { return endpoint }
        let styles = (self["styles"] as [String: String]? ?? [:]).compactMapValues(style)
        let encoding: RequestBody.Encoding =
            self["encoding"] == "form" ? .form(styles) : self["encoding"] == "multipart" ? .multipart(styles) : .json
        let overlays = self["overlays"] == true
        if files.isEmpty, let typed = typed(body, recipe: endpoint.anyRecipe) {
            endpoint.body = RequestBody(value: typed, encoding: encoding)
            let omitted: [String]? = self["omittedWhenNull"]
            endpoint.recordWrite = RecordWrite(
                replacesRecord: self["replaces"] == true, isClosed: omitted != nil, omittedWhenNull: omitted ?? [],
                stored: overlays ? stored : nil)
        } else {
            var tree = body
            if overlays, let stored, let members = body.object {
                let laid = members.map {
                    ($0.key, stored[$0.key]?.object == nil ? $0.value : stored[$0.key]?.laying($0.value) ?? $0.value)
                }
                tree = (self["replaces"] == true ? stored : [:]).laying(.object(JSONObject(laid)))
            }
            endpoint.body = RequestBody(
                value: WireTree(json: tree, files: files, isPatch: method != "POST"), encoding: encoding)
        }
        return endpoint
    }

    /// Says what the endpoint does to a record, so that stores follow it and errors have Swift names.
    package func reporting(
        _ endpoint: RESTEndpoint, _ kind: Delivery.Kind, of model: (any RESTRecord.Type)?, key: String
    ) -> RESTEndpoint {
        endpoint.with {
            $0.modelType = model
            $0.effect = Delivery.Effect(
                kind: kind, key: model?.restKey(spelled: key), repliesWithRecord: self["repliesWithRecord"] ?? true)
        }
    }

    /// The body as the type that wrote it, if the app still has that and it loses nothing.
    private func typed(_ body: JSONValue, recipe: AnyRecipe?) -> (any RESTValue)? {
        guard let type = (self["bodyType"] as String?).flatMap(_typeByName) as? any RESTModel.Type,
            let value: any RESTValue = try? WireCoding.decode(type, from: body.jsonData(), at: nil, recipe: recipe)
        else { return nil }
        return (try? WireCoding.tree(value, recipe: recipe).json) == body ? value : nil
    }

    private subscript<Value: RESTValue>(name: String) -> Value? { settings[name].flatMap { try? Value(jsonValue: $0) } }

    private static func isSecret(_ header: String, in endpoint: RESTEndpoint) -> Bool {
        SecretNames.isCredential(header: header) || endpoint.secretNames.contains(header)
    }
}

extension RESTAuthScheme {
    fileprivate var words: [String] {
        switch self {
        case .basic: ["basic"]
        case .bearer: ["bearer"]
        case .header(let name, let prefix): ["header", name, prefix]
        case .query(let name): ["query", name]
        case .cookie(let name): ["cookie", name]
        }
    }

    fileprivate init?(_ words: [String]) {
        let name = words.dropFirst().first ?? ""
        let all: [RESTAuthScheme] = [
            .basic, .bearer, .header(name, prefix: words.last ?? ""), .query(name), .cookie(name),
        ]
        guard let scheme = all.first(where: { $0.words == words }) else { return nil }
        self = scheme
    }
}

/// A body whose type is no longer known.
struct WireTree: RESTValue {
    let json: JSONValue
    let files: [String: RESTFile]
    let isPatch: Bool

    static var restCoder: RESTCoder<WireTree> { Coder() }

    private final class Coder: RESTCoder<WireTree>, @unchecked Sendable {
        override func write(_ value: WireTree, to writer: inout WireWriter) {
            writer.files?.merge(value.files) { $1 }
            writer.json.value(value.json)
        }
    }
}
