import RestGenJSON
import RestGenSchema
import Testing

struct ResourceTests {
    @Test func theSmallestSchema() throws {
        let api = try Loading.api("resources: {Person: {fields: {name: string, numberOfKids: int?}}}")
        #expect(try api.fields("Person").map(\.path.description) == ["id", "name", "numberOfKids"])
        #expect(try api.field("id", of: "Person").isReadOnly)
        #expect(
            api.allRoutes.map { "\($0.line) \($0.status)" } == [
                "list GET /people 200", "get GET /people/{id} 200", "create POST /people 201",
                "update PATCH /people/{id} 200", "delete DELETE /people/{id} 204",
            ])
    }

    @Test(
        arguments: [
            ("plain", ["/blog_posts/{id}", "coAuthorId", nil, nil, "sort", "422", "errors"]),
            ("rails", ["/blog_posts/{id}.json", "co_author_id", "blog_post", nil, "sort", "422", nil]),
            ("django", ["/blog_posts/{id}/", "co_author", nil, "results", "ordering", "400", nil]),
        ] as [(String, [String?])])
    func aStylePicksTheDefaults(style: String, expected: [String?]) throws {
        let api = try Loading.api(
            "api: {style: \(style)}\nresources: {Person: {}, BlogPost: {belongsTo: {coAuthor: Person}, sort: [id]}}")
        let (list, update) = (try api.route("list", of: "BlogPost"), try api.route("update", of: "BlogPost"))
        let found: [String?] = [
            update.path.description, try api.field("coAuthorID", of: "BlogPost").path.description,
            update.body?.envelope?.description, list.result?.envelope?.description,
            try api.resource("BlogPost").listQuery.sort?.parameter, String(update.validationStatus),
            update.fieldErrors.path?.description,
        ]
        #expect(found == expected)
        #expect((list.result?.pagination != nil) == (style == "django"))
        #expect(try api.resource("BlogPost").routes.count == (style == "plain" ? 7 : 5))
    }

    @Test func singletonsAndScopes() throws {
        let api = try Loading.api(
            """
            resources:
              User: {key: none, fields: {name: string}}
              Issue:
                path: /orgs/:org/{year}-issues
                params: {year: int}
                key: slug
                fields: {slug: uuid}
                actions: [exists]
                routes:
                  replace: {timeout: 1.5}
                  tag: PUT /orgs/:org/issues/:slug/tags/:tag
            """)
        #expect(try api.resource("User").routes.map(\.line) == ["get GET /user", "update PATCH /user"])
        #expect(try api.fields("User").map(\.name) == ["name"])
        #expect(try api.resource("Issue").routes.map(\.method) == [.put, .head, .put])
        #expect(
            try api.route("exists", of: "Issue").pathParameters.map(\.type) == [
                .scalar(.string), .scalar(.int), .scalar(.uuid),
            ])
        #expect(try api.route("tag", of: "Issue").pathParameters.map(\.role) == [.scope, .key, .other])
    }

    @Test func relationsFindTheirLoaders() throws {
        let api = try Loading.api(
            """
            api: {nested: false}
            resources:
              Team:
                key: code
                fields: {code: string}
                hasMany: {players: Player, games: Game, notes: Note}
              Player: {belongsTo: {team: {resource: Team, nested: true}}}
              Game: {belongsTo: {team: Team?}, filters: [team]}
              Note: {belongsTo: {team: Team}}
              Badge: {key: playerID, belongsTo: {player: Player}}
            """)
        #expect(
            try api.resource("Team").relations.map(\.loader) == [
                .nested(route: "listByTeam"), .filter(route: "list", field: "teamID"), nil,
            ])
        #expect(try api.resource("Team").relations.map(\.onDelete) == [.restrict, .nullify, .restrict])
        #expect(try api.resource("Note").relations.map(\.loader) == [.get(route: "get")])
        #expect(try api.field("teamID", of: "Game").type == .optional(.scalar(.string)))
        #expect(try api.resource("Badge").key?.type == .scalar(.int))
    }

    @Test func twoLinksToOneParentNestUnderTheirInversesNames() throws {
        let api = try Loading.api(
            """
            resources:
              Person: {hasMany: {reviewedPosts: {resource: Post, via: reviewer}}}
              Post: {actions: [list], belongsTo: {author: Person, reviewer: Person}}
            """)
        #expect(
            try api.resource("Post").routes.map(\.line) == [
                "list GET /posts", "listByReviewer GET /people/{reviewerID}/reviewed_posts",
            ])
    }

    @Test func aListsQuery() throws {
        let query = try Loading.api(
            """
            api: {style: rails, pagination: {style: page, size: per_page}}
            resources:
              Post:
                fields:
                  tagIDs: {type: list<int>, transform: [commaList, intString]}
                  city: {type: string?, from: address.city}
                  createdAt: datetime
                filters: [tagIDs, city]
                sort: {by: {createdAt: newest}, direction: order}
                query: {searchText: string}
            """
        ).resource("Post").listQuery
        #expect(query.filters.map(\.wireName) == ["tag_ids", "address[city]"])
        #expect(query.filters.map(\.type) == [.scalar(.int), .scalar(.string)])
        #expect(query.filters[0].transform?.steps.map(\.transformer.name) == ["intString"])
        #expect(query.sort?.options.map(\.wireWord) == ["newest"])
        #expect(query.parameters.map(\.wireName) == ["search_text"])
        #expect(query.parameters.map(\.type) == [.optional(.scalar(.string))])
        #expect(query.pageSizeParameter == "per_page")
    }

    @Test func fixturesKeepTheirWireForm() throws {
        let api = try Loading.api(
            """
            resources:
              Place:
                fields:
                  zip: string
                  east: {type: double, from: "at[0]"}
                  site: {type: url?, transform: emptyAsNull}
                  secret: {type: string, writeOnly: true}
                fixtures: [{zip: 010, at: [1.50], site: ""}]
            """)
        guard case .records(let records)? = try api.resource("Place").fixtures else {
            Issue.record("another kind of value")
            return
        }
        #expect(records.map(\.description) == [#"{"zip":"010","at":[1.50],"site":""}"#])
    }
}
