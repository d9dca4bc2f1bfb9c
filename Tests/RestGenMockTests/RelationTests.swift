import Foundation
import RestGenMock
import Testing

@Suite struct RelationTests {
    private static let schema: String = """
        api: {keys: snake_case, include: include}
        resources:
          Tag: {fields: {name: string}, batch: ids}
          Person: {fields: {name: string}}
          Follow:
            belongsTo: {person: {resource: Person, onDelete: cascade}, post: {resource: Post, onDelete: cascade}}
          Photo:
            hasMany: {comments: Comment}
          Post:
            fields: {title: string}
            belongsTo: {author: {resource: Person?, include: {at: author_id}}}
            hasMany:
              tags: {resource: Tag, keys: tagIDs}
              followers: {resource: Person, through: Follow}
              comments: {resource: Comment, attributes: true}
            filters: [tags]
          Comment:
            fields: {body: {type: string, minLength: 2}}
            belongsTo: {subject: {resource: [Post, Photo], onDelete: cascade}}
        """

    private static let data: String = """
        {"tags": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "people": [{"name": "Ann"}, {"name": "Bo"}],
         "photos": [{}], "posts": [{"title": "one", "tag_ids": [2, 1], "author_id": 1}, {"title": "two", "tag_ids": [2]}],
         "follows": [{"person_id": 2, "post_id": 1}],
         "comments": [{"body": "on post", "subject_type": "Post", "subject_id": 1},
                      {"body": "on photo", "subject_type": "Photo", "subject_id": 1}]}
        """

    private func blog(_ schema: String = schema, store: any RESTRecordStore = RESTMemoryStore()) throws -> MockServer {
        try MockServer(yaml: schema, store: store, data: JSONValue(parsing: Self.data))
    }

    @Test func aListOfKeysStaysWhole() throws {
        let mock = try blog()
        let refused = try mock.call("PATCH /posts/1", #"{"tag_ids": [1, 9]}"#)
        #expect(refused.json["errors"] == ["tag_ids": ["must name an existing Tag, not 9"]])
        #expect(try mock.call("GET /posts?tag_ids=1").column("id") == [1])
        #expect(try mock.call("DELETE /tags/2").status == 204)
        #expect(try mock.call("GET /posts").column("tag_ids") == [[1], []])
    }

    @Test func anUnknownRuleNeitherChecksNorCascades() throws {
        let mock = try MockServer(
            yaml: """
                resources:
                  User: {fixtures: 2}
                  Post:
                    fields: {user_id: int, readers: list<int>}
                    belongsTo: {user: {resource: User, key: user_id, onDelete: none, nested: false}}
                    hasMany: {audience: {resource: User, keys: readers, onDelete: none}}
                    fixtures: 2
                """)
        #expect(try mock.call("GET /posts").column("user_id") == [1, 2])
        #expect(try mock.call("POST /posts", #"{"user_id": 99, "readers": [1, 98]}"#).status == 201)
        #expect(try mock.call("DELETE /users/1").status == 204)
        #expect(try mock.call("GET /posts").column("user_id") == [1, 2, 99])
        #expect(try mock.call("GET /posts/3").json["readers"] == [1, 98])
    }

    @Test func aPolymorphicParentGoesByItsType() throws {
        let mock = try blog()
        func faults(_ type: String, _ key: Int) throws -> JSONValue? {
            try mock.call("POST /comments", #"{"body": "hi", "subject_type": "\#(type)", "subject_id": \#(key)}"#).json[
                "errors"]
        }
        #expect(try faults("Photo", 2) == ["subject_id": ["must name an existing Photo, not 2"]])
        #expect(try faults("Tag", 1) == ["subject_type": ["must be one of Post, Photo"]])
        #expect(try mock.call("POST /photos/1/comments", #"{"body": "new"}"#).json["subject_type"] == "Photo")
        #expect(try mock.call("GET /posts/1/comments").column("body") == ["on post"])
        try mock.call("DELETE /photos/1")
        #expect(try mock.call("GET /comments").column("body") == ["on post"])
    }

    @Test func includesAreEmbedded() throws {
        let mock = try blog()
        let post = try mock.call("GET /posts/1?include=tags,followers,comments,author")
        #expect(post.column("name", at: "tags") == ["b", "a"] && post.column("name", at: "followers") == ["Bo"])
        #expect(post.column("body", at: "comments") == ["on post"] && post.json["author_id"]?["name"] == "Ann")
        #expect(try mock.call("GET /comments?include=subject").column("subject").map { $0["title"] } == ["one", nil])
        #expect(try mock.call("GET /posts/1?include=likes").status == 400)
        #expect(try mock.call("GET /posts?include=likes").status == 400)
    }

    @Test func includesComeBesideOnceEach() throws {
        let beside = #"envelope: data, include: {param: with, beside: "linked.{plural}"}"#
        let mock = try blog(Self.schema.replacing("include: include", with: beside))
        let posts = try mock.call("GET /posts?with=tags,tags").json
        #expect(posts["linked"] == ["tags": [["id": 2, "name": "b"], ["id": 1, "name": "a"]]])
        let subjects = try mock.call("GET /comments/2?with=subject").json
        #expect(subjects["linked"] == ["posts": [], "photos": [["id": 1]]])
    }

    @Test func anIncludeReadsOnlyWhatItSends() throws {
        let store = CountingStore()
        let mock = try blog(store: store)
        for _ in 1...100 { try mock.call("POST /posts", #"{"title": "x", "comments_attributes": [{"body": "hi"}]}"#) }
        #expect(try mock.call("GET /comments").column("id").count == 102)
        #expect(try store.reads { try mock.call("GET /posts/1?include=tags,followers,comments,author") } < 12)
    }

    @Test func aBatchGivesTheRecordsOfItsKeys() throws {
        let mock = try blog()
        #expect(try mock.call("GET /tags?ids=3,1,9").column("name") == ["a", "c"])
        #expect(try mock.call("GET /tags?ids=x").status == 400)
    }

    @Test func childrenAreSavedWithTheirParentOrNotAtAll() throws {
        let mock = try blog()
        func patch(_ items: String) throws -> RESTResponse {
            try mock.call("PATCH /posts/1", #"{"title": "new", "comments_attributes": [\#(items)]}"#)
        }
        let refused = try patch(#"{"id": 1, "_destroy": true}, {"body": "x"}"#)
        #expect(refused.status == 422 && refused.json["errors"]?.object?.keys.sorted() == ["comments.body"])
        #expect(try patch(#"{"id": 2, "body": "not mine"}"#).status == 404)
        #expect(try mock.call("GET /posts/1").json["title"] == "one")
        #expect(try patch(#"{"id": 1, "body": "edited"}, {"body": "added"}"#).status == 200)
        #expect(try mock.call("GET /posts/1/comments").column("body") == ["edited", "added"])
        #expect(try patch(#"{"id": 1, "_destroy": true}"#).json["comments_attributes"] == nil)
        #expect(try mock.call("GET /posts/1/comments").column("body") == ["added"])
    }

    @Test func fixturesFillEveryKindOfRelation() throws {
        let mock = try MockServer(
            yaml: """
                resources:
                  Tag: {fixtures: 4}
                  Person:
                    hasMany:
                      tags: {resource: Tag, keys: tagIDs}
                      followers: {resource: Person, through: Follow, via: leader}
                    fixtures: 3
                  Follow: {belongsTo: {leader: Person, follower: Person}, filters: [leader], fixtures: 6}
                  Note: {belongsTo: {subject: [Tag, Person]}, fixtures: 4}
                """)
        let lists = try mock.call("GET /people").column("tagIds").compactMap(\.array)
        #expect(lists.count == 3 && lists.allSatisfy { !$0.isEmpty && Set($0).count == $0.count })
        let follows = try mock.call("GET /follows")
        let pairs = zip(follows.column("leaderId"), follows.column("followerId")).filter { $0 != $1 }.map { [$0, $1] }
        #expect(Set(pairs).count == 6)
        #expect(try mock.call("GET /notes").column("subjectType") == ["Tag", "Person", "Tag", "Person"])
    }
}
