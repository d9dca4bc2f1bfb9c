import RestGenSchema
import Testing

@testable import RestGenOpenAPI

/// The shapes in which frameworks describe a collection.
@Suite struct ResourceShapeTests {
    private static let tag: String = "Tag: {properties: {id: {type: integer}, name: {type: string}}}"

    /// Each operation is `METHOD /path Body Reply`, where `-` is none and `[T]` a list.
    private func document(_ operations: [String], schemas: String...) -> ImportedDocument {
        func content(_ name: Substring) -> String {
            let reference = "{$ref: '#/components/schemas/\(name.filter { $0 != "[" && $0 != "]" })'}"
            let schema = name.first == "[" ? "{type: array, items: \(reference)}" : reference
            return name == "-" ? "{}" : "{content: {application/json: {schema: \(schema)}}}"
        }
        let rows = operations.map { $0.split(separator: " ") }
        let paths = Dictionary(grouping: rows) { $0[1] }.sorted { $0.key < $1.key }.map { path, rows in
            let methods = rows.map { row in
                let body = row[2] == "-" ? "" : "requestBody: \(content(row[2])), "
                return "\(row[0].lowercased()): {\(body)responses: {200: \(content(row[3]))}}"
            }
            return "'\(path)': {\(methods.joined(separator: ", "))}"
        }
        return ImportedDocument(
            "paths: {\(paths.joined(separator: ", "))}\ncomponents: {schemas: {\(schemas.joined(separator: ", "))}}")
    }

    private func routes(_ document: ImportedDocument) throws -> [String] {
        try document.api.resources.flatMap { resource in
            resource.clientRoutes.map { "\(resource.name).\($0.name) \($0.method.rawValue) \($0.path)" }
        }
    }

    @Test(arguments: [("/", ""), ("", "/"), ("/", "/")])
    func eachPathKeepsItsSlash(collection: String, member: String) throws {
        let found = document(["GET /tags\(collection) - [Tag]", "GET /tags/{pk}\(member) - Tag"], schemas: Self.tag)
        #expect(try routes(found) == ["Tag.list GET /tags\(collection)", "Tag.get GET /tags/{id}\(member)"])
    }

    @Test(arguments: [
        ("index", "id number", "number"), ("id", "_id name", "_id"), ("id", "tagId name", "tagId"),
        ("tag", "id name", "id"), ("tagUuid", "id name", "id"), ("username", "id login", "login"),
        ("id_or_slug", "slug id", "id"), ("tag_name", "id name", "name"), ("user_id", "id user", nil),
        ("ref", "id name", nil),
    ])
    func theKeyIsWhatThePlaceholderMeans(placeholder: String, fields: String, key: String?) throws {
        let properties = fields.split(separator: " ").map { "\($0): {type: string}" }.joined(separator: ", ")
        let found = document(
            ["GET /tags - [Tag]", "GET /tags/{\(placeholder)} - Tag"], schemas: "Tag: {properties: {\(properties)}}")
        #expect(try found.api.resources.first?.key?.field == key)
    }

    @Test func aCollectionWithNoPlainKeyGetsANote() throws {
        let found = document(["GET /tags - [Tag]", "GET /tags/{ref} - Tag"], schemas: Self.tag)
        #expect(found.messages == [])
        #expect(
            found.notes == [
                """
                /tags is not a resource, since no field of Tag is plainly its {ref}. To make it one, write in a schema \
                that imports the document:
                  resources:
                    Tag:
                      path: /tags
                      key: FIELD  # id, name
                      actions: [list, get]
                """
            ])
    }

    @Test func aMemberMayLieOutsideItsCollection() throws {
        let found = document(
            ["GET /posts/{id}/tags - [Tag]", "POST /posts/{id}/tags Tag Tag", "GET /tags/{id} - Tag"], schemas: Self.tag
        )
        #expect(
            try routes(found) == [
                "Tag.list GET /posts/{post_id}/tags", "Tag.get GET /tags/{id}", "Tag.create POST /posts/{post_id}/tags",
            ])
    }

    @Test(arguments: [("/clubs/{club}", ["Tag", "PlayerTag"]), ("", ["Tag"])])
    func aSecondCollectionIsAResourceUnlessItShowsTheFirst(prefix: String, names: [String]) throws {
        let operations = [prefix, "/players/{player}"].flatMap {
            ["GET \($0)/tags - [Tag]", "GET \($0)/tags/{id} - Tag"]
        }
        #expect(try document(operations, schemas: Self.tag).api.resources.map(\.name) == names)
    }

    @Test(arguments: [
        ("/v1/users/{user}/tags", "/v1/users/{user}/tags/{tag}", "'Format: users/{user}/tags/{tag}'"),
        ("/v1/{parent=users/*}/tags", "/v1/{tag.name=users/*/tags/*}", "''"),
    ])
    func aNameMayBeTheEndOfThePath(collection: String, member: String, description: String) throws {
        let found = document(
            ["GET \(collection) - [Tag]", "GET \(member) - Tag"],
            schemas: "Tag: {properties: {name: {type: string, description: \(description)}}}")
        #expect(try routes(found) == ["Tag.list GET /v1/users/{user}/tags", "Tag.get GET /v1/{name=users/*/tags/*}"])
    }

    @Test func aListWithOnlyADeleteIsNoResource() throws {
        let found = document(
            ["GET /posts/{post}/tags - [Tag]", "DELETE /posts/{post}/tags/{id} - -"], schemas: Self.tag)
        #expect(try routes(found) == [])
    }

    @Test func theReplyOfAPostIsNotTakenForTheModel() throws {
        let found = document(
            ["GET /tags - [Tag]", "POST /tags Tag Receipt", "DELETE /tags/{id} - -"],
            schemas: Self.tag, "Receipt: {properties: {id: {type: integer}, secret: {type: string}}}")
        #expect(try routes(found) == ["Tag.list GET /tags", "Tag.create POST /tags", "Tag.delete DELETE /tags/{id}"])
    }

    @Test func aDraftRequiresWhatItsBodyDoes() throws {
        let found = document(
            ["POST /tags NewTag Tag", "GET /tags/{id} - Tag"],
            schemas: """
                Tag: {required: [id, rank], properties: {id: {type: integer}, name: {type: string}, \
                rank: {type: integer}, owner: {properties: {id: {type: integer}}}}}
                """,
            """
            NewTag: {required: [name], properties: {name: {type: string}, rank: {type: integer, default: 3}, \
            owner: {type: integer}}}
            """)
        let sent = try #require(try found.sentFields(of: found.route("create")))
        #expect(sent.map { "\($0.name) \($0.path)" } == ["name name", "rank rank", "ownerInput owner"])
        #expect(sent.map(\.onDraft) == [.required, .optional, nil])
        #expect(sent.map(\.serverDefault) == [nil, 3, nil])
    }

    @Test(arguments: [
        ("name: {type: string}", true, true), ("name: {type: string}, password: {type: string}", true, true),
        ("name: {type: string}, groupId: {type: integer}", true, false), ("name: {type: integer}", true, false),
        ("name: {type: string}", false, false),
    ])
    func aPutIsAnUpdateOnlyIfAReadGivesAllThatItSends(properties: String, hasGet: Bool, updates: Bool) throws {
        let found = document(
            ["GET /tags - [Tag]", "PUT /tags/{id} Change Tag"] + (hasGet ? ["GET /tags/{id} - Tag"] : []),
            schemas: Self.tag, "Change: {properties: {\(properties)}}")
        #expect(
            try routes(found).filter { $0.contains("PUT") } == ["Tag.\(updates ? "update" : "replace") PUT /tags/{id}"])
    }

    @Test(arguments: [
        ("TagResponseDto", "Tag"), ("TagRead", "Tag"), ("Tag-Output", "Tag"), ("models.Tag", "Tag"), ("v1Tag", "Tag"),
        ("TagResource", "Tag"), ("ShopTagDTO", "ShopTag"), ("billing.tag", "BillingTag"),
    ])
    func aModelLosesTheWordsOfTheServersCode(component: String, name: String) throws {
        let found = document(
            ["GET /tags - [\(component)]", "GET /tags/{id} - \(component)"],
            schemas: component + Self.tag.dropFirst(3))
        #expect(try found.api.resources.map(\.name) == [name])
    }

    @Test func aTakenNameStillNamesTheAccessor() throws {
        let found = document(
            ["GET /tags - [TagOut]", "GET /tags/{id} - TagOut"], schemas: Self.tag, "TagOut" + Self.tag.dropFirst(3))
        #expect(try found.api.resources.map { [$0.name, $0.accessor] } == [["TagOut", "tags"]])
    }

    @Test(arguments: [
        ("read_item_api_v1_items__item_id__get", "", "readItem"), ("ItemsController_findOne", "", "Items.findOne"),
        ("ItemService_GetItem", "ItemService", "Item.getItem"), ("Web.ItemController.show", "", "Item.show"),
        ("findUsingGET_1", "item-rest-controller", "Item.find"), ("find_1", "", "find"),
        ("api_v1_items_retrieve", "items", "Items.retrieve"),
        ("item_get", "Customer Service", "CustomerService.itemGet"),
    ])
    func anOperationLosesTheMarksOfItsFramework(id: String, tag: String, name: String) throws {
        let api = try ImportedDocument(
            "paths: {'/api/v1/items/{item_id}': {get: {operationId: \(id), tags: [\(tag)]}}}"
        ).api
        #expect(api.allRoutes.map(\.wire.name) == [name])
    }
}
