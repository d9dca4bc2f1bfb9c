import RestGenHTTPServer

/// The CORS headers for a request whose origin is allowed.
enum CrossOrigin {
    /// Nil unless the request is a preflight.
    static func preflightReply(to request: MockRequest) -> RESTResponse? {
        guard request.method == .options, request.headers["Origin"] != nil,
            let method = request.headers["Access-Control-Request-Method"]
        else { return nil }
        var headers: RESTHeaders = [
            "Access-Control-Allow-Methods": method, "Access-Control-Max-Age": "600",
            "Vary": "Access-Control-Request-Method, Access-Control-Request-Headers",
        ]
        headers["Access-Control-Allow-Headers"] = request.headers["Access-Control-Request-Headers"]
        if request.headers["Access-Control-Request-Private-Network"] != nil {
            headers["Access-Control-Allow-Private-Network"] = "true"
        }
        return RESTResponse(status: 204, headers: headers)
    }

    static func sharing(_ outcome: HTTPOutcome, with request: MockRequest) -> HTTPOutcome {
        guard case .reply(var response) = outcome else { return outcome }
        if let origin = request.headers["Origin"] {
            // With credentials a `*` exposes nothing, and a schema names its own paging headers.
            var names = ["Link", "Location", "ETag", "X-Total-Count"]
            for (name, _) in response.headers where !name.hasPrefix("Access-Control-") && !names.contains(name) {
                names.append(name)
            }
            response.headers["Access-Control-Expose-Headers"] = names.joined(separator: ", ")
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Allow-Credentials"] = "true"
        }
        response.headers.add("Vary", "Origin")
        return .reply(response)
    }
}
