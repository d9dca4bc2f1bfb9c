import RestGenSchema
import Testing

@Suite struct OperationTests {
    @Test func operationsAreGroupedAndNamed() throws {
        let api = try ImportedDocument(
            """
            paths:
              /a: {get: {tags: [repos], operationId: repos/get}, put: {tags: [Repos], operationId: get}}
              /v1/files/{name}: {get: {}, delete: {operationId: remove file, deprecated: true}}
            """
        ).api
        #expect(api.name == "Shop")
        #expect(
            api.allRoutes.map(api.fullName).sorted() == ["Repos.get", "Repos.get2", "getFilesByName", "removeFile"])
        #expect(api.allRoutes.filter { $0.deprecation != nil }.map(\.name) == ["removeFile"])
    }

    @Test func everyStyleOfParameter() throws {
        let document = ImportedDocument(
            """
            x-list: &list {type: array, items: {type: string}}
            x-object: &object {type: object, required: [x], properties: {x: {type: integer}, y: {type: integer}}}
            paths:
              /a/{id}{v}/{free}:
                parameters: [{name: id, in: path, schema: {type: integer}}, {name: n, in: query, required: true}]
                get:
                  operationId: find
                  parameters:
                    - {name: v, in: path, style: matrix, schema: {type: string}}
                    - {name: n, in: query, schema: {type: integer, default: 20}}
                    - {name: "t[]", in: query, schema: *list}
                    - {name: c, in: query, explode: false, schema: *list}
                    - {name: s, in: query, style: spaceDelimited, schema: *list}
                    - {name: p, in: query, style: pipeDelimited, schema: *list}
                    - {name: b, in: query, style: deepObject, schema: *list}
                    - {name: f, in: query, style: deepObject, schema: *object}
                    - {name: point, in: query, required: true, schema: *object}
                    - {name: flat, in: query, explode: false, schema: *object}
                    - {name: X-Ids, in: header, required: true, schema: *list}
                    - {name: session, in: cookie, schema: {type: string}}
            """)
        #expect(
            try document.query(of: "find") == [
                "n int?", "t[] list<string>?", "c list<string>? comma", "s list<string>? space", "p list<string>? pipe",
                "b list<string>? brackets", "f FindF?", "x int", "y int?", "flat FindF? pairs",
            ])
        let route = try document.route("find")
        #expect(route.query.allSatisfy { $0.defaultValue == nil })
        #expect(route.path.description == "/a/{id};v={v}/{free}")
        #expect(route.pathParameters.map(\.type) == [.scalar(.int), .scalar(.string), .scalar(.string)])
        #expect(route.headerParameters.map(\.wireName) == ["X-Ids", "session"])
        #expect(document.messages == [])
    }

    @Test func aParameterWithoutAPlaceholderIsLeftOut() throws {
        let document = ImportedDocument("paths:\n  /a:\n    get:\n      parameters: [{name: id, in: path}]")
        #expect(try document.api.allRoutes.map(\.pathParameters.count) == [0])
        #expect(document.messages == ["6: the path parameter 'id' has no placeholder in '/a', so it is left out"])
    }

    @Test func oddPathsAndARelativeServer() throws {
        let document = ImportedDocument(
            """
            servers: [{url: "/{base}/", variables: {base: {default: v2}}}]
            paths:
              "/a#one": {get: {operationId: one}}
              "/a#two": {get: {operationId: two}}
              "/b?beta=true": {get: {operationId: beta}}
              "/c/{id}:cancel/:x/{id}": {post: {operationId: cancel}}
            """)
        #expect(try document.api.baseURL == nil)
        #expect(
            try document.api.routes.map(\.path.description) == [
                "/v2/a", "/v2/a", "/v2/b", "/v2/c/{id}:cancel/%3Ax/{id2}",
            ])
        #expect(try document.route("beta").query.map(\.defaultValue) == [.string("true")])
    }

    @Test func bodiesAndReplies() throws {
        let document = ImportedDocument(
            """
            x-a: &a {content: {application/json: {schema: {properties: {a: {type: string}}}}}}
            x-b: &b {content: {application/json: {schema: {properties: {b: {type: string}}}}}}
            x-bytes: &bytes {content: {application/octet-stream: {schema: {type: string, format: binary}}}}
            paths:
              /a:
                get: {operationId: maybe, responses: {200: *a, 204: {}, 409: *b}}
                put: {operationId: bytes, requestBody: *bytes, responses: {200: *bytes}}
                patch:
                  operationId: merge
                  requestBody: {required: true, content: {application/merge-patch+json: {schema: {type: object}}}}
                  responses: {200: *a, 202: *b, 400: *a, 409: *b}
                post:
                  operationId: upload
                  requestBody:
                    content:
                      multipart/form-data:
                        schema: {properties: {photo: {type: string, format: binary}, t: {type: array, items: {type: string}}}}
                        encoding: {t: {explode: false}}
              /b:
                get: {operationId: download, responses: {302: {}}}
                post: {operationId: text, requestBody: {content: {text/csv: {}}}, responses: {200: {content: {text/html: {}}}}}
            """)
        let api = try document.api
        func summary(_ name: String) throws -> String {
            let route = try document.route(name)
            var parts = route.body.map { [$0.encoding.rawValue] } ?? []
            if case .value(let type) = route.body?.content { parts.append(api.spelling(of: type)) }
            parts += route.result.map { ["->", api.spelling(of: $0.type) + ($0.isRaw ? " raw" : "")] } ?? []
            return (parts + route.headers.map(\.value)).joined(separator: " ")
        }
        #expect(try summary("maybe") == "-> MaybeResponse?")
        #expect(try summary("bytes") == "raw file? -> file raw application/octet-stream")
        #expect(try summary("merge") == "json map<json> -> MergeResponse application/merge-patch+json")
        #expect(try summary("upload") == "multipart UploadRequest?")
        #expect(try summary("download") == "-> file raw */*")
        #expect(try summary("text") == "raw string? -> string raw text/csv text/html")
        #expect(try document.route("upload").body?.formParts.first { $0.name == "t" }?.style == .comma)
        let errors = try ["maybe", "merge"].map { try document.route($0).errorType.map(api.spelling) }
        #expect(errors == ["MaybeError", "MaybeErrorOrMaybeResponse"])
    }

    @Test func security() throws {
        let document = ImportedDocument(
            """
            security: [{token: []}]
            components:
              securitySchemes:
                token: {type: oauth2}
                key: {type: apiKey, in: query, name: key}
                app: {type: apiKey, in: header, name: X-App}
            paths:
              /a:
                get: {operationId: usual}
                post: {operationId: logIn, security: []}
                put: {operationId: either, security: [{}, {token: []}]}
                patch: {operationId: both, security: [{key: [], app: []}]}
            """)
        #expect(
            try document.api.routes.map(\.auth) == [
                .required(.bearer), .none, .optional(.bearer), .required(.query(name: "key")),
            ])
        #expect(try document.route("both").headerParameters.map(\.wireName) == ["X-App"])
        #expect(document.schema?["api"]?["auth"]?.text == "bearer")
        #expect(document.schema?["routes"]?["usual"]?.text == "GET /a")
    }

    @Test func swagger() throws {
        let document = ImportedDocument(
            """
            host: shop.example:8080
            basePath: /v1/
            schemes: [http]
            paths:
              /a:
                get:
                  operationId: find
                  parameters:
                    - {name: c, in: query, type: array, items: {type: integer}}
                    - {name: m, in: query, type: array, items: {type: string}, collectionFormat: multi}
                    - {name: t, in: query, type: array, items: {type: string}, collectionFormat: tsv}
                  responses: {200: {schema: {type: integer}}}
                put: {operationId: put, parameters: [{name: b, in: body, required: true, schema: {type: integer}}]}
                post: {operationId: upload, parameters: [{name: f, in: formData, type: file, required: true}]}
                patch: {operationId: form, parameters: [{name: f, in: formData, type: string}]}
            """, version: "swagger: '2.0'")
        #expect(try document.api.baseURL == "http://shop.example:8080/v1")
        #expect(try document.query(of: "find") == ["c list<int>? comma", "m list<string>?", "t string?"])
        #expect(try document.route("find").result?.type == .scalar(.int))
        #expect(try document.api.routes.map(\.body?.encoding) == [nil, .json, .multipart, .form])
    }
}
