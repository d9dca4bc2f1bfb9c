import Foundation

/// One call for each kind of result that a schema's route can have.
extension RESTClient {
    /// Reads the reply, which must have a body.
    public func value<Value: RESTValue>(_ route: any RESTEndpointRoute) async throws -> Value {
        try decode(Value.self, in: try await exchange(route.endpoint))
    }

    /// Reads the reply; nil if it is empty or null.
    public func optionalValue<Value: RESTValue>(_ route: any RESTEndpointRoute) async throws -> Value? {
        let exchange = try await exchange(route.endpoint)
        return exchange.response.isEmpty ? nil : try decode(Value?.self, in: exchange)
    }

    /// Succeeds on any 2xx reply, whatever its body.
    public func perform(_ route: any RESTEndpointRoute) async throws {
        _ = try await response(to: route.endpoint)
    }

    /// The reply's bytes as they came.
    public func data(_ route: any RESTEndpointRoute) async throws -> Data {
        try await response(to: route.endpoint, accept: "*/*").body
    }

    /// The reply's body as plain text.
    public func text(_ route: any RESTEndpointRoute) async throws -> String {
        try await response(to: route.endpoint, accept: "*/*").text
    }

    /// The reply's bytes, on disk if they are many, with the type and the file name that its headers give.
    public func file(_ route: any RESTEndpointRoute) async throws -> RESTFile {
        let response = try await response(to: route.endpoint.with { $0.reception = .file }, accept: "*/*")
        let name = HeaderParameters(response.headers["Content-Disposition"] ?? "").fileName
        return RESTFile(content: response.content, name: name, contentType: response.headers["Content-Type"])
    }

    /// True for a 2xx reply, and false for 404 or 410. Any other is thrown.
    public func exists(_ route: any RESTEndpointRoute) async throws -> Bool {
        do {
            try await perform(route)
            return true
        } catch let error as RESTError where error.isAbsence {
            return false
        }
    }

    /// Reads the new record. If the reply has no body, fetches it by the key that ends its `Location`.
    public func create<Record: RESTResource>(
        _ route: any RESTEndpointRoute, get: (Record.Key) -> any RESTEndpointRoute
    ) async throws -> Record {
        try await created(in: try await exchange(route.endpoint), get: get)
    }

    package func created<Record: RESTResource>(in exchange: Exchange, get: (Record.Key) throws -> any RESTEndpointRoute)
        async throws -> Record
    {
        guard exchange.response.isEmpty else { return try decode(Record.self, in: exchange) }
        let text = try exchange.locationKey()
        guard let key = try? WireCoding.key(text, of: Record.self) else {
            throw exchange.error(.decoding, "the reply has no body, and its Location does not end in a key")
        }
        return try await fetch(try get(key), after: exchange)
    }

    /// Reads the new record. If the reply has no body, makes it of what was sent and the key that ends `Location`.
    public func create<Record: RESTResource>(_ route: any RESTEndpointRoute) async throws -> Record {
        try created(in: try await exchange(route.endpoint))
    }

    package func created<Record: RESTResource>(in exchange: Exchange) throws -> Record {
        guard exchange.response.isEmpty else { return try decode(Record.self, in: exchange) }
        let key = try exchange.locationKey()
        let recipe = exchange.endpoint.anyRecipe
        do {
            let draft: any RESTValue = exchange.endpoint.body?.value ?? [String: String]()
            let sent = try WireCoding.tree(draft, recipe: recipe).json
            let record = try WireCoding.setting(key: key, in: Record.self, body: sent, recipe: recipe)
            deliver(record, from: exchange)
            return record
        } catch {
            let message = "the reply has no body, and the draft and Location do not make a \(Record.self): \(error)"
            throw exchange.error(.emptyBody, message, cause: error)
        }
    }

    /// Reads the changed record. If the reply has no body, fetches it with `get`.
    public func update<Value: RESTValue>(
        _ route: any RESTEndpointRoute, get: any RESTEndpointRoute
    ) async throws -> Value {
        let exchange = try await exchange(route.endpoint)
        guard exchange.response.isEmpty else { return try decode(Value.self, in: exchange) }
        return try await fetch(get, after: exchange)
    }

    /// Reads one page of a list. A route without pagination has only one.
    public func page<Item: RESTValue>(_ route: any RESTEndpointRoute) async throws -> RESTPage<Item> {
        try await RESTPage(loading: route.endpoint, at: PagePosition(), with: self)
    }

    /// Every item of a list. Nothing is sent until it is iterated, and each page is fetched when it is reached.
    public func all<Item: RESTValue>(_ route: any RESTEndpointRoute) -> RESTSequence<Item> {
        RESTSequence(client: self, endpoint: route.endpoint)
    }

    func fetch<Value: RESTValue>(_ route: any RESTEndpointRoute, after write: Exchange) async throws -> Value {
        do {
            return try await value(route)
        } catch var error as RESTError {
            error.message += "; \(write.request.summary) had succeeded, and should not be repeated"
            throw error
        }
    }
}
