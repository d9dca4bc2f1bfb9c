import RestGenMock
import Testing

struct ConditionalWriteTests {
    private let mock: MockServer

    init() throws {
        mock = try MockServer(
            yaml: """
                api: {envelope: data}
                resources:
                  Note: {fields: {text: string}, actions: [get, update, replace, delete], fixtures: [{text: first}]}
                """)
    }

    @Test(arguments: ["PATCH", "PUT", "DELETE"]) func onlyACurrentStrongTagLetsAWriteThrough(method: String) throws {
        let old = try #require(try mock.call("GET /notes/1").headers["ETag"])
        let update = try mock.call("PATCH /notes/1", #"{"text": "second"}"#, headers: ["If-Match": old])
        let current = try #require(update.headers["ETag"])
        for tag in [old, "W/" + current, "\"\"", ""] {
            #expect(
                try mock.call(method + " /notes/1", #"{"text": "third"}"#, headers: ["If-Match": tag]).status == 412)
        }
        #expect(try mock.call("GET /notes/1").headers["ETag"] == current)
        let both: RESTHeaders = ["If-Match": old + ", " + current]
        #expect(try mock.call(method + " /notes/1", #"{"text": "third"}"#, headers: both).status < 300)
    }

    @Test func aStarMatchesAnyRecordThatExists() throws {
        #expect(try mock.call("DELETE /notes/1", headers: ["If-Match": "*"]).status == 204)
        #expect(try mock.call("DELETE /notes/1", headers: ["If-Match": "*"]).status == 404)
    }
}
