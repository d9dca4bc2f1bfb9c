import Foundation
import RestGenJSON
import RestGenMock
import RestGenSchema
import RestGenTestSupport
import Testing

struct SampleTests {
    @Test func readsADjangoPage() throws {
        let inferred = try Inferred(
            [
                "page1.json": """
                {"count": 3, "next": "http://example.com/api/books/?page=2", "previous": null, "results": [{"id": 1}]}
                """,
                "page2.json": #"{"id": 1, "title": "A"}"#,
            ])
        #expect(
            inferred["resources.Book"] == [
                "path": "/api/books", "suffix": "/", "envelope": ["many": "results"],
                "pagination": ["style": "page", "next": "next", "total": "count"],
                "fields": ["id": ["type": "int", "readOnly": true], "title": "string?"],
            ])
    }

    @Test(
        arguments: [
            (
                #""total": 5, "page": 1, "size": 2, "pages": 3"#,
                ["style": "page", "size": "size", "pages": "pages", "total": "total"]
            ),
            (
                #""number": 1, "last": false, "empty": false, "sort": {"sorted": false}, "totalElements": 5"#,
                ["style": "page", "first": 0, "last": "last", "total": "totalElements"]
            ),
            (
                #""links": {"next": "http://a.test/rows?page=2"}, "meta": {"current_page": 1, "per_page": 1}"#,
                ["style": "page", "size": "per_page", "next": "links.next"]
            ),
            (
                #""skip": 0, "take": 1, "total": 5"#,
                ["style": "offset", "offset": "skip", "size": "take", "total": "total"]
            ),
            (#""nextPageToken": "k""#, ["style": "cursor", "cursor": "pageToken", "next": "nextPageToken"]),
            (#""next_page_token": null"#, ["style": "cursor", "cursor": "page_token", "next": "next_page_token"]),
            (#""total": 1"#, nil),
        ] as [(String, JSONValue?)])
    func readsPagesOfOtherShapes(facts: String, pagination: JSONValue?) throws {
        let inferred = try Inferred(["rows.json": #"{"items": [{"id": 1}], \#(facts)}"#])
        #expect(inferred["resources.Row.pagination"] == pagination)
    }

    @Test func aNameGathersFilesOfAnyName() throws {
        let inferred = try Inferred(["first.json": #"{"id": 1}"#, "other.json": #"{"id": 2, "n": 1}"#], name: "Book")
        #expect(inferred["resources"]?.object?.keys == ["Book"])
        #expect(inferred["resources.Book.fields.n"] == "int?")
    }

    @Test func readsAStripeList() throws {
        let inferred = try Inferred([
            "x.json": """
            {"object": "list", "url": "/v1/coupons", "has_more": true, "data": [{"id": "c", "object": "coupon"}]}
            """
        ])
        #expect(inferred["resources.Coupon.path"] == "/v1/coupons")
        #expect(inferred["resources.Coupon.pagination.cursor"] == "starting_after")
    }

    @Test func addsUpRealWorldReplies() throws {
        let inferred = try Inferred([
            "a.json": #"{"articles": [{"slug": "a"}], "articlesCount": 1}"#, "b.json": #"{"article": {"slug": "a"}}"#,
        ])
        #expect(inferred["resources.Article.envelope"] == ["one": "article", "many": "articles"])
        #expect(inferred["resources.Article.key"] == "slug")
    }

    @Test func relatesListsOfKeysAndPairsOfATypeAndAKey() throws {
        let database = """
            {"tags": [{"id": 1}, {"id": 2}], "photos": [{"id": 7}],
             "posts": [{"id": 1, "tag_ids": [1, 2], "photo_ids": [8]}, {"id": 2, "tag_ids": [], "photo_ids": [7]}],
             "notes": [{"id": 1, "topic_type": "Post", "topic_id": 2, "cause_type": "Post", "cause_id": 7},
                       {"id": 2, "topic_type": "Photo", "topic_id": 7, "cause_type": "Photo", "cause_id": 7}]}
            """
        let inferred = try Inferred(["db.json": database])
        #expect(inferred["resources.Post.hasMany"] == ["tags": ["resource": "Tag", "keys": "tagIDs"]])
        #expect(inferred["resources.Note.belongsTo.topic.resource"] == ["Photo": "Photo", "Post": "Post"])
        #expect(
            inferred.schema.relations.map(\.message) == [
                "Post.tags has many Tag, since 'tag_ids' holds only their keys",
                "Note.topic belongs to Photo or Post, since 'topic_id' holds only their keys",
            ])
        _ = try inferred.mock(data: JSONValue(parsing: database))
    }

    @Test func relatesOnlyWhereTheValuesNameRecords() throws {
        let database = """
            {"users": [{"id": 1}, {"id": 2}], "profile": {"name": "A"}, "tags": ["a"], "drafts": [],
             "blog-posts": [{"id": 1, "authorId": 1, "reviewerId": null, "userId": 9, "parentId": null},
                            {"id": 2, "authorId": 1, "reviewerId": 2, "userId": 1, "parentId": 1}]}
            """
        let inferred = try Inferred(["db.json": database])
        #expect(inferred["resources.BlogPost.path"] == "/blog-posts")
        #expect(inferred["resources.BlogPost.belongsTo"]?.object?.keys == ["author", "reviewer", "parent"])
        #expect(inferred["resources.BlogPost.belongsTo.reviewer.resource"] == "User?")
        #expect(inferred["resources.BlogPost.fields.userId"] == "int")
        #expect(inferred["resources.BlogPost.hasMany"] == ["children": "BlogPost"])
        #expect(inferred["resources.User.hasMany.authorBlogPosts.via"] == "author")
        #expect(inferred["resources.Profile.key"] == "none")
        #expect(inferred["routes.listTags"] == ["route": "GET /tags", "returns": "list<string>"])
        #expect(inferred.schema.warnings.count == 1)
    }

    @Test(arguments: [
        ("{\n\"a\": 1,\n\"b\": }", 3), ("{\"a\": 1}\n{\"a\" 2}\n", 2), ("", 1), ("12", 1),
        (String(repeating: "[", count: 5000), 1),
    ])
    func refusesMalformedJSONAtItsLine(text: String, line: Int) {
        #expect(#expect(throws: Diagnostic.self) { try Inferred(["a.json": text]) }?.location.line == line)
    }

    @Test func refusesEnvelopesThatDisagree() {
        let fault = #expect(throws: Diagnostic.self) {
            try Inferred(["posts1.json": #"[{"id": 1}]"#, "posts2.json": #"{"data": [{"id": 1}]}"#])
        }
        #expect(fault?.message.contains("'posts1.json' has it with no envelope") == true)
    }

    @Test(.enabled(if: Project.corpus != nil)) func servesJSONPlaceholder() throws {
        let file = try #require(Project.corpus).appending(path: "payloads/jsonplaceholder.json")
        let text = try String(contentsOf: file, encoding: .utf8)
        let inferred = try Inferred(["jsonplaceholder.json": text])
        #expect(inferred.schema.resourceCount == 6)
        #expect(inferred.schema.relations.count == 5)
        let data = try JSONValue(parsing: text)
        #expect(try inferred.mock(data: data).records(of: "User") == data["users"]?.array)
    }
}
