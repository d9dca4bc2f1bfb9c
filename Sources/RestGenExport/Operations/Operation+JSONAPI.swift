import RestGenJSON
import RestGenSchema

extension Operation {
    /// The primary data of a request's document; nil if the body is plain JSON.
    var sentResources: JSONValue? {
        guard let body = wire.body, let object = route.jsonAPI?.request.flatMap({ schemas.api.jsonAPI?.objects[$0] })
        else { return nil }
        var shape = body.shape.unwrapped
        if case .list(let item) = shape { shape = item }
        guard case .named(let type) = shape else { return .type("object") }
        let form = Components.Form(
            type: type, part: body.part == .draft ? .draft : body.part == .patch ? .patch : .model, recipe: body.recipe)
        let schema = schemas.resourceObject(form, object, needsID: route.jsonAPIPlaceholder != nil)
        return body.shape.isList ? ["type": "array", "items": schema] : schema
    }

    /// The primary data of a reply's document; nil if the reply is plain JSON.
    var returnedResources: JSONValue? {
        guard let result = wire.result, let model = route.jsonAPI?.reply else { return nil }
        let one = components.reference(to: .init(type: model.index, recipe: result.recipe, isResourceObject: true))
        let all: JSONValue = result.shape.isList ? ["type": "array", "items": one] : one
        return result.shape.isOptional ? all.orNull : all
    }

    /// What a reply has under `included`; nil if it never has that.
    var includedResources: JSONValue? {
        guard route.takesListQuery || route.takesInclude,
            let object = route.jsonAPI?.reply.flatMap({ schemas.api.jsonAPI?.objects[$0] })
        else { return nil }
        let types = Set(object.relationships.flatMap(\.targets).map(\.model.index)).sorted()
        return JSONValue.list(types.map { components.reference(to: .init(type: $0, isResourceObject: true)) }).map {
            ["type": "array", "items": ["anyOf": $0]]
        }
    }
}
