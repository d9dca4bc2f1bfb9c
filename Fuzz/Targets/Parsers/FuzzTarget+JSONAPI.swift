import Foundation
import RestGenRuntime
import RestGenSchema

extension FuzzTarget {
    private static let jsonAPIFormats: RESTJSONAPIFormats = {
        let schema = """
            api: {style: jsonapi}
            resources:
              A:
                belongsTo: {up: A?, any: {resource: [A, B]}}
                hasMany: {down: {resource: A, via: up}, bs: {resource: B, keys: bIDs}}
              B: {fields: {name: string}}
            """
        return RESTJSONAPIFormats(Pipeline.load(Data(schema.utf8)).schema.api?.jsonAPIDescription)
    }()

    /// A JSON:API document, read as a request, a reply and an error.
    static let jsonAPI: FuzzTarget = FuzzTarget(
        name: "jsonapi", maxLength: 1024, isTree: true,
        words: ["data", "included", "attributes", "relationships", "type", "id", "meta", "links", "href", "~1"],
        seeds: {
            [
                #"{"data":{"type":"as","id":"1","attributes":{"x":1},"relationships":{"up":{"data":null}}}}"#,
                #"{"data":{"type":"as","id":"1","relationships":{"any":{"data":{"type":"bs","id":"b"}},"c":{"data":[]}}}}"#,
                #"""
                {"data":[{"type":"as","id":"1","relationships":{"down":{"data":[{"type":"as","id":"2"}]}}}],
                "included":[{"type":"as","id":"2"}],"links":{"next":{"href":"/a"}},"meta":{"count":3}}
                """#,
                #"{"errors":[{"detail":"bad","source":{"pointer":"/data/relationships/up"}}]}"#,
            ]
        },
        check: { data in
            let format = jsonAPIFormats.format(of: "A/update").addressed(by: ["id": "1"])
            try require(!(format is RESTJSONFormat), "the schema has a format")
            guard (try? JSONValue(json: data)) != nil else { return }
            for role in [RESTBodyRole.request, .reply, .error(status: 422)] {
                let type = format.mediaType(of: role)
                guard let json = try? format.json(from: data, contentType: type, as: role),
                    let written = try? format.body(from: json, as: role)
                else { continue }
                _ = try format.json(from: written, contentType: type, as: role)
            }
        })
}
