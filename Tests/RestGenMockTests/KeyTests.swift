import Foundation
import RestGenMock
import Testing

@Suite struct KeyTests {
    @Test func aDataFileKeepsKeysThatLookLikePlaceholders() throws {
        let mock = try MockServer(
            yaml: "resources: {Cat: {fields: {}}, Toy: {fields: {}, belongsTo: {cat: Cat}}}",
            data: JSONValue(parsing: #"{"cats": [{}, {"id": 0}, {"id": 1.0}], "toys": [{"catId": 0}]}"#))
        #expect(try mock.call("GET /cats").column("id") == [2, 0, 1])
    }

    @Test func newKeysMeetTheirConstraints() throws {
        let mock = try MockServer(
            yaml: "resources: {Cat: {fields: {id: {type: int, readOnly: true, min: 50, max: 51}}}}")
        #expect(try (1...3).map { _ in try mock.call("POST /cats").status } == [201, 201, 409])
        #expect(try mock.call("GET /cats").column("id") == [50, 51])
    }

    @Test func aTextKeyIsNotUsedAgainUntilAReset() throws {
        let mock = try MockServer(
            yaml: "resources: {Cat: {fields: {id: {type: string, readOnly: true, pattern: '^[ab]$'}}}}")
        for _ in 1...2 { try mock.call("DELETE /cats/" + #require(mock.call("POST /cats").json["id"]?.string)) }
        #expect(try mock.call("POST /cats").status == 409)
        try mock.reset()
        #expect(try mock.call("POST /cats").status == 201)
    }

    @Test func aTextKeyOfDigitsUsesUpNoOthers() throws {
        let mock = try MockServer(
            yaml: "resources: {Cat: {fields: {id: {type: string, readOnly: true}}}}",
            data: ["cats": [["id": "9223372036854775807"]]])
        #expect(try mock.call("POST /cats").status == 201)
    }

    @Test func aChangedKeyReachesEveryRecordThatHoldsIt() throws {
        let mock = try MockServer(
            yaml: """
                resources:
                  Cat: {key: name, fields: {name: string}, belongsTo: {boss: Cat?}}
                  Bowl: {key: catID, fields: {catID: {type: string, from: cat}}, belongsTo: {cat: Cat}}
                """, data: ["cats": [["name": "a", "bossId": "a"]], "bowls": [["cat": "a"]]])
        #expect(try mock.call("PATCH /cats/a", #"{"name":"b"}"#).json == ["name": "b", "bossId": "b"])
        #expect(try mock.call("GET /bowls/b").json == ["cat": "b"])
        #expect(try mock.call("GET /bowls/a").status == 404)
    }

    @Test func aPlaceholderNamedLikeAForeignKeySetsIt() throws {
        let mock = try MockServer(
            yaml: "resources: {Cat: {fields: {}}, Toy: {path: '/cats/:catID/toys', fields: {}, belongsTo: {cat: Cat}}}",
            data: ["cats": [[:], [:]], "toys": [["catId": 2]]])
        #expect(try mock.call("GET /cats/9/toys").status == 404)
        #expect(try mock.call("POST /cats/9/toys", #"{"catId":1}"#).status == 404)
        #expect(try mock.call("POST /cats/1/toys").json["catId"] == 1)
        #expect(try mock.call("PATCH /cats/1/toys/1", #"{"catId":2}"#).json["catId"] == 1)
        #expect(try mock.call("GET /cats/2/toys").column("catId") == [2])
    }

    @Test func aReadOnlyForeignKeyNamesTheOldestParent() throws {
        let mock = try MockServer(
            yaml:
                "resources: {Cat: {fields: {}}, Toy: {fields: {catID: {type: int, readOnly: true, from: cat}}, belongsTo: {cat: Cat}}}",
            data: ["cats": [["id": 2], ["id": 10]], "toys": [[:]]])
        try mock.call("POST /toys")
        #expect(try mock.call("GET /toys").column("cat") == [2, 2])
    }
}
