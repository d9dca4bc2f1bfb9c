import RestGenJSON
import RestGenSchema

/// An API as an OpenAPI 3.1 document: what its client sends, and what its mock answers.
package struct OpenAPIExport {
    package let document: JSONValue
    /// One for each route that OpenAPI has no place for.
    package let warnings: [Diagnostic]

    package init(_ api: API) {
        let components = Components(api)
        let schemas = SchemaBuilder(components)
        let security = api.auth.map { components.requirements(of: .required($0)) }
        var paths = PathTable()
        var identifiers = UniqueNames()
        var warnings: [Diagnostic] = []
        let (routes, twins) = (api.allRoutes, schemas.blueprint.streamTwins)
        for (index, route) in routes.enumerated() where !twins.contains(where: { $0.stream == index }) {
            let path = paths.spelling(of: route.path)
            let twin = twins.first { $0.whole == index }.map { routes[$0.stream] }
            let operation = Operation(route: route, twin: twin, path: path, schemas: schemas)
            if let holder = paths.holder(of: operation.method, at: path) {
                let message =
                    "'\(api.fullName(of: route))' is left out of the export: OpenAPI has room for one operation at "
                    + "\(operation.method.rawValue) \(path), which is '\(holder)'"
                warnings.append(Diagnostic(.warning, message, at: route.location))
                continue
            }
            paths.add(
                operation.json(identifier: identifiers.claim(operation.name), inheriting: security),
                named: api.fullName(of: route), for: operation.method, at: path)
        }
        components.defineSchemas(by: schemas.definition)

        self.warnings = warnings
        document = .members([
            "openapi": "3.1.0",
            "info": .members(["title": .string(api.name), "description": .text(api.doc), "version": "1.0.0"]),
            "servers": api.baseURL.map { [["url": .string($0.last == "/" ? String($0.dropLast()) : $0)]] },
            "security": security, "tags": .list(Self.tags(of: api)), "paths": paths.json,
            "components": components.json,
        ])
    }

    private static func tags(of api: API) -> [JSONValue] {
        let all = api.resources.map { ($0.name, api[$0.model].doc) } + api.groups.map { ($0.name, $0.doc) }
        var seen: Set<String> = []
        return all.filter { seen.insert($0.0).inserted }.map {
            .members(["name": .string($0), "description": .text($1)])
        }
    }
}
