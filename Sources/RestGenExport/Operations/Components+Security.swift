import RestGenJSON
import RestGenSchema

extension Components {
    /// The value of a `security` key.
    func requirements(of auth: RouteAuth) -> JSONValue {
        guard let scheme = auth.scheme else { return [] }
        let choices = scheme.choices.compactMap(Self.definition).map { wish, definition in
            JSONValue.object([name(of: definition, wish: wish, in: .securitySchemes): []])
        }
        return .array(choices + (auth == .optional(scheme) ? [[:]] : []))
    }

    private static func definition(of scheme: AuthScheme) -> (name: String, json: JSONValue)? {
        switch scheme {
        case .basic: ("basicAuth", ["type": "http", "scheme": "basic"])
        case .bearer: ("bearerAuth", ["type": "http", "scheme": "bearer"])
        case .query(let name): ("queryKey", ["type": "apiKey", "in": "query", "name": .string(name)])
        case .cookie(let name): ("cookieKey", ["type": "apiKey", "in": "cookie", "name": .string(name)])
        case .anyOf: nil
        case .header(let name, let prefix):
            (
                "headerKey",
                .members([
                    "type": "apiKey", "in": "header", "name": .string(name),
                    "description": .text(prefix.isEmpty ? nil : "Sent as `\(name): \(prefix)<key>`."),
                ])
            )
        }
    }
}
