import Foundation

/// One call with its reply.
package struct Exchange: Sendable {
    @RESTBox private(set) var endpoint: RESTEndpoint
    /// The request without its credential.
    @RESTBox private(set) var request: RESTRequest
    @RESTBox package var response: RESTResponse
    let started: Moment

    /// A reply that the transport gave, although the call then threw.
    package static func salvaged(_ response: RESTResponse, to endpoint: RESTEndpoint, from client: RESTClient)
        -> Exchange
    {
        var response = response
        endpoint.translate(&response, accept: "application/json")
        return Exchange(
            endpoint: endpoint, request: RESTRequest(method: endpoint.method, url: client.baseURL), response: response,
            started: .never)
    }

    func error(_ kind: RESTError.Kind, _ message: String, cause: (any Error)? = nil) -> RESTError {
        RESTError(kind, message, request: request, response: response, cause: cause)
    }

    func requireSuccess() throws {
        if response.isSuccess { return }
        var message = "the server answered \(response.status)"
        if (300..<400).contains(response.status), let location {
            message += ", pointing to \(location.withoutQueryOrUser)"
        }
        var error = error(.status, message + (response.reason.map { ": " + $0 } ?? ""))
        error.payload = try? endpoint.errorType?.init(json: response.json)
        let bodyType = (endpoint.body?.value as? any RESTModel).map { type(of: $0) as any RESTModel.Type }
        // What was sent comes first, since a write-only field can share its key with a read-only one.
        let models: [(any RESTModel.Type)?] = [bodyType, endpoint.modelType]
        error.fieldErrors = endpoint.errorShape.read(
            response, models: models.compactMap { $0 }, envelope: endpoint.requestPath)
        throw error
    }

    /// Runs a reading of the body, and gives its failure the request and the reply.
    func read<Value>(_ type: Value.Type, with decode: () throws -> Value) throws -> Value {
        guard !response.isEmpty else {
            throw error(.emptyBody, "the server answered \(response.status) with no body, but \(type) was expected")
        }
        do {
            return try decode()
        } catch let cause {
            throw error(.decoding, "the \(response.status) reply cannot be read as \(type): \(cause)", cause: cause)
        }
    }

    /// The body, out of its envelope and under the route's recipe.
    package func value<Value: RESTValue>(_ type: Value.Type, at path: JSONPath? = nil) throws -> Value {
        try read(type) {
            do {
                return try WireCoding.decode(
                    type, from: response.json, at: path ?? endpoint.replyPath, recipe: endpoint.anyRecipe)
            } catch  where endpoint.replyPath == nil && (type == String.self || type == String?.self) {
                // .NET and Spring declare a string as JSON, and then send it bare.
                guard response.translation == nil else { throw error }
                let media = response.headers["Content-Type"]?.lowercased() ?? ""
                guard
                    media.hasPrefix("text/plain")
                        || error is JSONSyntaxError && !media.contains("html")
                            && ![0x22, 0x5B, 0x7B].contains(response.body.first)
                else { throw error }
                return try Value(jsonValue: .string(response.text))
            }
        }
    }

    var location: URL? { response.headers["Location"].flatMap { (response.url ?? request.url).resolving($0) } }

    /// The last segment of `Location`, without a suffix such as `.json` that the request's path has too.
    package func locationKey() throws -> String {
        let path = location.flatMap { URLComponents(url: $0, resolvingAgainstBaseURL: true)?.percentEncodedPath }
        var segment = path?.split(separator: "/").last ?? ""
        let own = endpoint.path.split(separator: "/").last ?? ""
        if let dot = own.lastIndex(of: "."), segment.hasSuffix(own[dot...]) {
            segment = segment.dropLast(own[dot...].count)
        }
        guard let key = segment.removingPercentEncoding, !key.isEmpty else {
            throw error(.emptyBody, "the server answered \(response.status) with neither a body nor a Location")
        }
        return key
    }
}
