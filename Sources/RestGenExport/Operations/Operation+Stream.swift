import RestGenJSON
import RestGenSchema

extension Operation {
    /// The route that streams: this one, or the one that shares its method and path.
    var stream: Route? { route.result?.isStream == true ? route : twin }

    /// The wire name of the Boolean that asks for the stream.
    var streamFlag: String? {
        stream.flatMap { $0.result?.flagParameter ?? schemas.blueprint.flag(of: $0.wire)?.wireKey }
    }

    var flagParameter: JSONValue? {
        stream?.result?.flagParameter.map { name in
            let schema = textSchema(of: .scalar(.bool)) ?? .type("boolean")
            return ["name": .string(name), "in": "query", "description": "Asks for the stream.", "schema": schema]
        }
    }

    /// The media types of the stream. OpenAPI 3.1 has no `itemSchema`, and names an extension for it.
    var streamContent: JSONValue? {
        guard let stream, let result = stream.wire.result else { return nil }
        var layout = NestedSchema()
        let value = schemas.schema(of: result.shape, recipe: result.recipe)
        layout.add(value.adding(["examples": stream.example]), at: result.envelope)
        let text = JSONValue.type("string")
        let data =
            result.streamsText
            ? text : text.adding(["contentMediaType": "application/json", "contentSchema": layout.schema])
        let event: JSONValue = [
            "type": "object", "required": ["data"], "properties": ["data": data, "event": text, "id": text],
        ]
        let media = (result.mediaType.map { [$0] } ?? StreamFraming.allCases.map(\.rawValue)).map {
            type -> (String, JSONValue) in
            (type, ["x-oai-itemSchema": StreamFraming(mediaType: type) == .events ? event : layout.schema])
        }
        return .object(JSONObject(media))
    }
}

extension Blueprint.Field {
    fileprivate var wireKey: String? {
        if case .key(let key)? = path.steps.last { key } else { nil }
    }
}
