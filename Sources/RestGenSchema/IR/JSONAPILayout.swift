import RestGenJSON

/// How the flat records of an API in the style `jsonapi` travel as resource objects.
package struct JSONAPILayout: Sendable {
    package struct Relationship: Sendable {
        package var name: String
        /// The flat record's member that holds the key, or the list of them.
        package var key: String
        /// Nil if no field holds it.
        package var field: String?
        package var isMany: Bool
        package var isNumeric: Bool
        /// Each resource that it can lead to, and for a polymorphic one what the type field then holds.
        package var targets: [(model: TypeID, word: String?)]
        /// The flat record's member for the type of a polymorphic key.
        package var typeKey: String?
        /// The target's relationship that points back.
        package var inverse: String?
    }

    package struct ResourceObject: Sendable {
        package var model: TypeID
        package var type: String
        /// The flat record's member that holds the `id`.
        package var key: String
        package var isNumeric: Bool
        package var relationships: [Relationship]
    }

    /// The resources whose objects a route's bodies hold. Any other body is plain JSON.
    package struct Bodies: Sendable {
        package var request: TypeID?
        package var reply: TypeID?
    }

    package static let mediaType: String = "application/vnd.api+json"

    package var objects: [TypeID: ResourceObject] = [:]
}

extension Route {
    /// The placeholder whose value the request's document repeats as its `id`.
    package var jsonAPIPlaceholder: String? {
        guard jsonAPI?.request == resource, wire.kind != .custom || method == .patch || method == .put else {
            return nil
        }
        return resource == nil ? nil : pathParameters.first { $0.role == .key }?.name
    }
}

extension API {
    /// The layout as `RESTJSONAPIFormats` reads it; nil in any other style.
    package var jsonAPIDescription: JSONValue? {
        guard let objects = jsonAPI?.objects else { return nil }
        let described = resources.compactMap { resource in
            objects[resource.model].map { object in
                let relationships = object.relationships.map { ($0.name, description(of: $0, among: objects)) }
                let members = JSONValue.members([
                    "type": .string(object.type), "key": object.key == "id" ? nil : .string(object.key),
                    "numeric": .flag(object.isNumeric), "relationships": .map(JSONObject(relationships)),
                ])
                return (resource.name, members)
            }
        }
        let blueprint = wire
        let routes = allRoutes.compactMap { route in
            route.jsonAPI.map { bodies in
                let members = JSONValue.members([
                    "request": .text(bodies.request.flatMap(resource)?.name), "id": .text(route.jsonAPIPlaceholder),
                    "reply": .text(bodies.reply.flatMap(resource)?.name),
                    "plain": .flag(bodies.reply == nil && route.result != nil),
                ])
                return (blueprint.formatKey(of: route.wire), members)
            }
        }
        return ["resources": .object(JSONObject(described)), "routes": .object(JSONObject(routes))]
    }

    private func description(of link: JSONAPILayout.Relationship, among objects: [TypeID: JSONAPILayout.ResourceObject])
        -> JSONValue
    {
        let types = link.targets.compactMap { target in objects[target.model].map { ($0.type, target.word) } }
        return .members([
            "type": link.typeKey == nil ? .text(types.first?.0) : nil,
            "key": link.key == link.name ? nil : .string(link.key), "many": .flag(link.isMany),
            "numeric": .flag(link.isNumeric), "derived": .flag(link.field == nil), "inverse": .text(link.inverse),
            "typeKey": .text(link.typeKey),
            "words": .map(JSONObject(types.compactMap { type, word in word.map { (type, .string($0)) } })),
        ])
    }
}
