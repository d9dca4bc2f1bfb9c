import Foundation
import RestGenEmit
import RestGenMock
import RestGenOpenAPI
import RestGenSchema
import Testing

/// An API in the style `jsonapi`, with its formats and its mock.
struct Gallery {
    static let schema: String = """
        api: {name: Gallery, style: jsonapi, keys: kebab-case}
        resources:
          Artist:
            type: people
            fields: {name: string}
            hasMany: {paintings: Painting}
            fixtures: [{id: 1, name: Berthe}]
          Label:
            key: slug
            fields: {slug: string}
            fixtures: [{slug: oil}]
          Painting:
            fields: {title: {type: string, minLength: 1}, widthCm: int?}
            belongsTo: {artist: Artist, study: {resource: Painting?, from: based-on}}
            hasMany: {labels: {resource: Label, keys: labelIDs}}
            filters: [id, artist, widthCm]
            fixtures: [{id: 1, title: Cradle, artist: 1, labels: [oil]}, {id: 2, title: Port, artist: 1, based-on: 1}]
          Note:
            fields: {text: string}
            belongsTo: {subject: {resource: [Artist, Painting]}}
        """

    let api: API
    let formats: RESTJSONAPIFormats

    /// `text` is a schema or an OpenAPI document.
    init(_ text: String = schema) throws {
        let loaded = Self.load(text)
        api = try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
        formats = RESTJSONAPIFormats(api.jsonAPIDescription)
    }

    static func load(_ text: String) -> LoadedSchema {
        DocumentLoader.load(path: "api.yaml", options: ImportOptions()) { _ in Array(text.utf8) }.schema
    }

    func read(_ document: JSONValue, by route: String, as role: RESTBodyRole = .reply) throws -> JSONValue {
        try JSONValue(json: formats.format(of: route).json(from: document.jsonData(), contentType: nil, as: role))
    }

    /// The resource object that a request has for a flat record.
    func written(_ record: JSONValue, by route: String, id: String? = nil) throws -> JSONValue? {
        let format = formats.format(of: route).addressed(by: id.map { ["id": $0] } ?? [:])
        return try JSONValue(json: format.body(from: JSONValue.object(["data": record]).jsonData(), as: .request))[
            "data"]
    }

    /// What a new mock answers.
    func reply(
        _ method: RESTMethod, _ target: String, _ data: JSONValue? = nil, type: String = "application/vnd.api+json"
    ) throws -> (status: Int, document: JSONValue) {
        let mock = try MockServer(blueprint: SwiftGenerator.blueprint(for: api), formats: formats.format)
        let body = try data.map { try JSONValue.object(["data": $0]).jsonData() } ?? Data()
        let request = MockRequest(method: method, target: target, headers: ["Content-Type": type], body: body)
        guard case .reply(let response)? = mock.immediateOutcome(for: request) else { throw CancellationError() }
        #expect(response.headers["Content-Type"] == "application/vnd.api+json")
        return (response.status, try JSONValue(json: response.body))
    }
}

/// The relationship that links to one resource.
func link(_ type: String, _ id: String) -> JSONValue { ["data": ["type": .string(type), "id": .string(id)]] }
