import RestGenJSON
import RestGenSchema

extension Components {
    /// The value of a `security` key.
    func requirements(of auth: RouteAuth) -> JSONValue {
        guard let scheme = auth.scheme else { return [] }
        let (wish, definition) = Self.definition(of: scheme)
        let requirement = JSONValue.object([name(of: definition, wish: wish, in: .securitySchemes): []])
        return auth == .optional(scheme) ? [requirement, [:]] : [requirement]
    }

    private static func definition(of scheme: AuthScheme) -> (name: String, json: JSONValue) {
        switch scheme {
        case .basic: ("basicAuth", ["type": "http", "scheme": "basic"])
        case .bearer: ("bearerAuth", ["type": "http", "scheme": "bearer"])
        case .query(let name): ("queryKey", ["type": "apiKey", "in": "query", "name": .string(name)])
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
