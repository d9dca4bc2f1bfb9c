import RestGenJSON
import RestGenSchema
import Testing

struct RouteTests {
    @Test func pathsAreEscapedAndTakeTheSuffixOnce() throws {
        let api = try Loading.api(
            """
            api: {suffix: .json}
            routes:
              a: GET /carts/{cart-id}/files/{name}.{ext}
              b: POST /café/a%2Fb/100%/:id:undo
              c: GET /feed.json
              d: {route: GET /plain, suffix: none}
            """)
        #expect(
            api.routes.map(\.path.description) == [
                "/carts/{cart-id}/files/{name}.{ext}.json", "/caf%C3%A9/a%2Fb/100%25/{id}:undo.json", "/feed.json",
                "/plain",
            ])
    }

    @Test func theNearestConventionWinsAndMapsMerge() throws {
        let api = try Loading.api(
            """
            api:
              auth: {header: X-Key, prefix: "Token "}
              headers: {A: 1, B: 2}
              pagination: {style: page, size: per, total: {header: X-Total}}
            resources:
              Post:
                update: PUT
                headers: {b: null, X-Trace: {type: string?}}
                pagination: {page: p}
                routes:
                  get: {auth: optional, headers: {a: 3}}
                  delete: {auth: none}
                  feed: {route: GET /feed, returns: [Post], pagination: {style: cursor, next: "[-1].id"}}
            """)
        let scheme = AuthScheme.header(name: "X-Key", prefix: "Token ")
        let routes = try api.resource("Post").routes
        #expect(routes.prefix(2).map(\.auth) + [routes[4].auth] == [.required(scheme), .optional(scheme), .none])
        #expect(routes.prefix(2).map { $0.headers.map(\.value) } == [["1"], ["3"]])
        #expect(routes[0].headerParameters.map(\.wireName) == ["X-Trace"])
        #expect(routes[3].method == .put)
        let pages = routes.compactMap(\.result?.pagination)
        #expect(pages.map(\.parameter) == ["p", "cursor"])
        #expect(pages.map(\.sizeParameter) == ["per", nil])
    }

    @Test func aCustomRouteInheritsEnvelopesOnlyForItsOwnResource() throws {
        let api = try Loading.api(
            """
            api: {envelope: {request: "{singular}", one: data, many: "data.{plural}"}, pagination: link}
            resources:
              Person:
                actions: []
                routes:
                  one: {route: POST /a, body: Person.Draft, returns: Person?}
                  many: {route: GET /b, returns: [Person]}
                  other: {route: POST /c, body: Person.Patch, returns: [string]}
            routes:
              outside: {route: GET /d, returns: [Person]}
            """)
        #expect(api.allRoutes.map(\.result?.envelope?.description) == ["data", "data.people", nil, nil])
        #expect(api.allRoutes.map(\.body?.envelope?.description) == ["person", nil, nil, nil])
        #expect(api.allRoutes.map(\.result?.pagination?.style) == [nil, .link, nil, nil])
        #expect(api.allRoutes.compactMap(\.body?.content) == [.draft(TypeID(0)), .patch(TypeID(0))])
    }

    @Test func djangoWrapsOnlyPaginatedLists() throws {
        let api = try Loading.api("api: {style: django}\nresources: {Tag: {pagination: none}}")
        #expect(try api.route("list", of: "Tag").result?.envelope == nil)
    }

    @Test func filesChooseTheEncoding() throws {
        let api = try Loading.api(
            """
            routes:
              put: {route: PUT /a, body: file, returns: data}
              upload: {route: POST /b, body: {fields: {photos: [file]}}, returns: string}
              base64: {route: POST /c, body: data, returns: data, encoding: json}
            """)
        #expect(api.routes.map(\.body?.encoding) == [.raw, .multipart, .json])
        #expect(api.routes.map(\.result?.isRaw) == [true, false, false])
    }

    @Test func anotherWayToCallOneAddressIsOnlyAWarning() throws {
        let loaded = Loading.load(
            """
            resources:
              Post:
                recipes: {old: {id: key}}
                routes: {getOld: {route: GET /posts/:id, returns: Post, recipe: old}}
            """)
        #expect(loaded.diagnostics.map(\.severity) == [.warning])
        #expect(try loaded.api?.route("getOld", of: "Post").result?.usesRecipe == true)
    }

    @Test func aPlaceholderCanBeAnInlineEnum() {
        #expect(Loading.messages("routes: {show: {route: GET /a/:kind, params: {kind: {enum: [x, y]}}}}") == [])
        #expect(Loading.messages("resources: {A: {fields: {}, path: /:kind/a, params: {kind: {enum: [x]}}}}") == [])
    }
}
