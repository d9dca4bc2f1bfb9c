import RestGenSchema
import Testing

@testable import RestGenOpenAPI

struct RelationImportTests {
    /// Users, tags and posts. A post has `fields` besides its id.
    private func document(_ fields: String, query: String = "", links: String = "{}", paths: String = "") -> String {
        func reply(_ schema: String, links: String = "{}") -> String {
            "responses: {200: {description: OK, links: \(links), content: {application/json: {schema: \(schema)}}}}"
        }
        let collections = ["User", "Tag", "Post"].map { name in
            let (model, isPost) = ("{$ref: '#/components/schemas/\(name)'}", name == "Post")
            return """
                  /\(name.lowercased())s:
                    get: {parameters: [\(isPost ? query : "")], \(reply("{type: array, items: \(model)}"))}
                  /\(name.lowercased())s/{id}:
                    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
                    get: {operationId: get\(name), \(reply(model, links: isPost ? links : "{}"))}
                """
        }
        let nested = """
              \(paths):
                get:
                  parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
                  \(reply("{type: array, items: {$ref: '#/components/schemas/Post'}}"))
            """
        return """
            openapi: 3.0.3
            info: {title: Blog}
            paths:
            \((collections + (paths.isEmpty ? [] : [nested])).joined(separator: "\n"))
            components:
              schemas:
                User: {type: object, properties: {id: {type: integer}}}
                Tag: {type: object, properties: {id: {type: integer}}}
                Post: {type: object, properties: {id: {type: integer}, \(fields)}}
            """
    }

    private func load(_ document: String, post: String = "{}") throws -> (api: API, notes: [String]) {
        let result = DocumentLoader.load(path: "api.yaml", options: ImportOptions()) { path in
            Array((path == "api.yaml" ? "import: openapi.yaml\nresources: {Post: \(post)}" : document).utf8)
        }
        #expect(result.schema.diagnostics.map(\.message) == [])
        return (try #require(result.schema.api), result.imported?.summary.relations.map(\.message) ?? [])
    }

    @Test(arguments: ["userId", "user_id", "UserID"])
    func aFieldThatIsNamedAfterAResourceBelongsToIt(field: String) throws {
        let (api, notes) = try load(
            document("\(field): {type: integer}", query: "{name: \(field), in: query, schema: {type: integer}}"))
        #expect(
            notes == [
                "Post.user belongs to User, since '\(field)' has its name and the type of its key; User.posts is its inverse"
            ])
        #expect(
            api.resources.flatMap(\.relations).map(\.loader) == [
                .filter(route: "list", field: field), .get(route: "get"),
            ])
        #expect(api.object(api.resources[2].model)?.fields.map(\.name) == ["id", field])
        #expect(api.allRoutes.count == 6)
    }

    @Test(arguments: [
        "user_id: {type: string}", "external_user_id: {type: integer}", "post_id: {type: integer}",
        "author_id: {type: integer}", "user: {type: integer}", "user_id: {type: integer, maximum: 3}",
        "tags: {type: array, items: {type: string}}", "user_id: {type: integer, writeOnly: true}",
        "user_id: {type: integer}, user_type: {enum: [User, Robot]}",
    ])
    func weakEvidenceGivesNoRelation(fields: String) throws { #expect(try load(document(fields)).notes == []) }

    @Test func findsListsOfKeysAndPolymorphicParents() throws {
        let fields = """
            tag_ids: {type: array, items: {type: integer}}, subject_id: {type: integer}, subject_type: {enum: [user, tag]}
            """
        let (api, notes) = try load(document(fields))
        #expect(
            Set(notes) == [
                "Post.subject belongs to User or Tag, since 'subject_type' names them",
                "Post.tags has many Tag, since 'tag_ids' has its name and the type of its key",
            ])
        #expect(api.object(api.resources[2].model)?.fields.count == 4)
    }

    @Test func aNestedCollectionNamesTheParentOfARole() throws {
        #expect(
            try load(document("author_id: {type: integer}", paths: "/users/{id}/posts")).notes == [
                "Post.author belongs to User, since it has 'author_id' and is listed at /users/{id}/posts"
            ])
        #expect(try load(document("author_id: {type: integer}", paths: "/users/{id}/likes")).notes == [])
        let two = "author_id: {type: integer}, reviewer_id: {type: integer}"
        #expect(try load(document(two, paths: "/users/{id}/posts")).notes == [])
    }

    @Test(arguments: ["operationId: getUser", "operationRef: '#/paths/~1users~1{id}/get'"])
    func followsALink(target: String) throws {
        let links = "{by: {\(target), parameters: {id: '$response.body#/editor'}}}"
        #expect(
            try load(document("editor: {type: integer}", links: links)).notes == [
                "Post.editor belongs to User, since a link gives 'editor' to its get"
            ])
    }

    @Test(arguments: [
        ("{}", ["user none"]), ("{belongsTo: {user: null}}", []), ("{fields: {user_id: null}}", []),
        ("{fields: {user_id: string}}", []), ("{belongsTo: {user: {onDelete: cascade}}}", ["user cascade"]),
        ("{belongsTo: {label: {resource: Tag, key: user_id}}}", ["label nullify"]),
    ])
    func aSchemaDropsOrCorrectsARelation(post: String, expected: [String]) throws {
        let api = try load(document("user_id: {type: integer}"), post: post).api
        #expect(api.resources.flatMap(\.parents).map { "\($0.name) \($0.onDelete.rawValue)" } == expected)
    }
}
