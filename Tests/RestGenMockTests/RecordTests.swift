import Foundation
import RestGenMock
import Testing

@Suite struct RecordTests {
    private let mock: MockServer

    init() throws { mock = try .desk() }

    @Test func aNoteIsCreatedReadChangedAndDeleted() throws {
        let created = try mock.call("POST /notes", #"{"title":"a","secret":"s","id":9,"vendorId":"x"}"#)
        #expect(created.status == 201 && created.headers["Location"] == "http://localhost/notes/1")
        let expected =
            #"{"id":1,"title":"a","done":false,"rank":null,"tags":[],"due":null,"code":null,"#
            + #""createdAt":"1970-01-01T00:16:40Z","updatedAt":1000,"folderId":null}"#
        #expect(created.text == expected)
        #expect(try mock.call("GET /notes/1").text == expected)
        mock.now = { Date(timeIntervalSince1970: 2000) }
        let changed = try mock.call("PATCH /notes/1", #"{"done":true}"#).json
        #expect(changed["done"] == true && changed["title"] == "a")
        #expect(changed["updatedAt"] == 2000 && changed["createdAt"] == "1970-01-01T00:16:40Z")
        #expect(
            try ["DELETE /notes/1", "GET /notes/1", "DELETE /notes/1"].map { try mock.call($0).status } == [
                204, 404, 404,
            ])
        #expect(try mock.call("POST /notes", #"{"title":"b"}"#).json["id"] == 2)
    }

    @Test func ofWritesThatOverlapTheLaterHasTheLaterTime() throws {
        let ticks = Locked(0.0)
        mock.now = {
            let tick = ticks.withLock { ticks in
                ticks += 1
                return ticks
            }
            // Some writes dawdle after they have read the clock.
            if Int(tick) % 3 == 0 { usleep(2000) }
            return Date(timeIntervalSince1970: tick)
        }
        DispatchQueue.concurrentPerform(iterations: 20) { _ in _ = try? mock.call("POST /notes", #"{"title":"a"}"#) }
        let times = try (1...20).compactMap { try mock.call("GET /notes/\($0)").json["updatedAt"]?.int }
        #expect(times.count == 20 && times == times.sorted())
    }

    @Test func replacingResetsWhatItLeavesOut() throws {
        try mock.call("POST /notes", #"{"title":"a","done":true,"code":"AB"}"#)
        let replaced = try mock.call("PUT /notes/1", #"{"title":"b"}"#).json
        #expect(replaced["done"] == false && replaced["code"] == .null && replaced["id"] == 1)
        #expect(try mock.call("PUT /notes/1", "{}").status == 422)
    }

    @Test(arguments: [
        ("{}", "title", "is required"), (#"{"title":1}"#, "title", "must be a string"),
        (#"{"title":null}"#, "title", "must not be null"),
        (#"{"title":""}"#, "title", "must have a length of at least 1"),
        (#"{"title":"a","rank":"-1"}"#, "rank", "must be at least 0"),
        (#"{"title":"a","rank":"x"}"#, "rank", "is not in the expected format"),
        (#"{"title":"a","tags":["x",2]}"#, "tags[1]", "must be a string"),
        (#"{"title":"a","code":"ab"}"#, "code", "must match the pattern ^[A-Z]+$"),
        (#"{"title":"a","folderId":7}"#, "folderId", "must name an existing Folder, not 7"),
    ])
    func anInvalidRecordIsRefusedAndUsesNoKey(body: String, field: String, message: String) throws {
        let response = try mock.call("POST /notes", body)
        #expect(response.status == 422 && response.json["errors"] == .object([field: [.string(message)]]))
        #expect(try mock.call("POST /notes", #"{"title":"ok"}"#).json["id"] == 1)
    }

    @Test(arguments: [
        ("POST /notes", #"{"title":"#, 400, "line 1"), ("POST /notes", "[]", 400, "an array"),
        ("GET /nothing", "", 404, "/nothing"),
        ("GET /notes/abc", "", 404, "abc"), ("GET /notes/99999999999999999999", "", 404, "9999"),
        ("GET /folders/4/notes", "", 404, "Folder"),
        ("POST /folders/4/notes", #"{"title":"a"}"#, 404, "Folder"), ("GET /notes?colr=red", "", 400, "colr"),
        ("GET /notes?done=perhaps", "", 400, "done"), ("GET /notes?sort=code", "", 400, "code"),
        ("GET /summary", "", 400, "days"),
        ("DELETE /notes", "", 405, "DELETE"), ("POST /notes/5/archive", "", 404, "Note"),
    ])
    func anErrorNamesItsCause(line: String, body: String, status: Int, word: String) throws {
        let response = try mock.call(line, body)
        #expect(response.status == status && response.json["error"]?.string?.contains(word) == true, "\(response.text)")
    }

    @Test func aWrongMethodIsToldTheRightOnes() throws {
        #expect(try mock.call("DELETE /notes").headers["Allow"] == "GET, HEAD, OPTIONS, POST")
        #expect(try mock.call("OPTIONS /notes").status == 204)
    }

    @Test func onlyDeclaredRelationsActOnADelete() throws {
        try mock.call("POST /folders", #"{"name":"f"}"#)
        #expect(try mock.call("POST /folders/1/notes", #"{"title":"a","folderId":99}"#).json["folderId"] == 1)
        try mock.call("POST /notes", #"{"title":"b","vendorId":"x","folderId":null}"#)
        try mock.call("POST /notes/1/pins", "{}")
        try mock.call("POST /pins/1/seals", "{}")
        #expect(try mock.call("DELETE /folders/1").status == 204)
        #expect(try mock.call("GET /notes").column("folderId") == [.null, .null])
        #expect(try mock.call("DELETE /notes/1").status == 409)
        #expect(try mock.call("GET /pins").column("id") == [1])
        try mock.call("DELETE /seals/1")
        #expect(try mock.call("DELETE /notes/1").status == 204)
        #expect(try mock.call("GET /pins").text == "[]" && mock.call("GET /notes").column("id") == [2])
    }

    @Test func aStringKeyStaysAStringAndIsSplitBeforeItIsDecoded() throws {
        #expect(try mock.call("GET /agents/007").json["code"] == "007")
        #expect(try mock.call("GET /agents/7").status == 404)
        #expect(
            try mock.call("POST /agents", #"{"code":"a/b c?#"}"#).headers["Location"]
                == "http://localhost/agents/a%2Fb%20c%3F%23")
        #expect(try mock.call("GET /agents/a%2Fb%20c%3F%23").status == 200)
        #expect(
            try [#"{"code":"007"}"#, #"{"code":".."}"#].map { try mock.call("POST /agents", $0).status } == [422, 422])
        try mock.call("PATCH /agents/007", #"{"code":"008"}"#)
        #expect(try ["GET /agents/007", "GET /agents/008"].map { try mock.call($0).status } == [404, 200])
    }

    @Test func aScopeHasItsOwnKeysAndUniqueValues() throws {
        let made = try ["a", "b", "a"].map { try mock.call("POST /projects/\($0)/tickets", #"{"subject":"s"}"#) }
        #expect(made.map(\.status) == [201, 201, 422])
        #expect(made[1].json == ["id": 2, "number": 1, "subject": "s"])
        #expect(try mock.call("PATCH /projects/a/tickets/1", #"{"subject":"s"}"#).status == 200)
        #expect(try mock.call("GET /projects/c/tickets").text == "[]")
        #expect(
            try mock.records(Ticket.self).count == 2
                && mock.records(Ticket.self, scope: ["project": "b"]).map(\.id) == [2])
    }

    @Test func aSingletonIsAlwaysThere() throws {
        #expect(try mock.call("GET /preference").text == #"{"theme":"light"}"#)
        try mock.call("PATCH /preference", #"{"theme":"dark"}"#)
        #expect(try mock.call("GET /preference").text == #"{"theme":"dark"}"#)
    }

    @Test(arguments: [#"{"title":"@"}"#, #"{"tags":["@"]}"#])
    func aChangeOfUnicodeCompositionIsStored(body: String) throws {
        try mock.call("POST /notes", #"{"title":"a"}"#)
        for text in ["\u{E9}", "e\u{301}"] { try mock.call("PATCH /notes/1", body.replacing("@", with: text)) }
        #expect(try mock.call("GET /notes/1").body.firstRange(of: Array("e\u{301}".utf8)) != nil)
    }

    @Test func anUnchangedReplyIsA304() throws {
        try mock.call("POST /notes", #"{"title":"a"}"#)
        let tag = try #require(mock.call("GET /notes/1").headers["ETag"])
        let again = try mock.call("GET /notes/1", headers: ["If-None-Match": "\"x\", W/" + tag])
        #expect(again.status == 304 && again.body.isEmpty)
        try mock.call("PATCH /notes/1", #"{"title":"b"}"#)
        #expect(try mock.call("GET /notes/1", headers: ["If-None-Match": tag]).status == 200)
        #expect(
            try ["HEAD /notes/1", "HEAD /notes/2", "HEAD /notes"].map { try mock.call($0).status } == [200, 404, 200])
    }

    @Test func aCustomRouteGivesItsExampleOrWhatIsStoredOrAnInvention() async throws {
        let desk = DeskClient(transport: mock.transport)
        #expect(try await desk.version().major == 3)
        #expect(try await desk.download(name: "a.b", ext: "c") == Data([0, 1, 2]))
        #expect(mock.requests.last?.request.parameters == ["name": "a.b", "ext": "c"])
        #expect(try await desk.summary(days: 1).email.contains("@"))
        #expect(try await !desk.notes.recent().isEmpty)
        let note = try await desk.notes.create(Note.Draft(title: "a", rank: 4))
        #expect(try await desk.notes.archive(id: note.id) == note)
        #expect(try await desk.notes.recent() == [note])
        let raw = try mock.call("GET /notes/recent").json[0]
        #expect(raw?["position"] == 4 && raw?["meta"] == ["name": "a"])
    }

    @Test func formsAndFilesAreRead() async throws {
        let draft = Upload.Draft(
            content: RESTFile(data: Data([0, 255, 13, 10]), name: "a\"b"), size: 4, labels: ["x", "y"],
            place: .init(x: 1.5))
        let upload = try await DeskClient(transport: mock.transport).uploads.create(draft)
        #expect(
            upload
                == Upload(
                    id: 1, content: RESTFile(data: draft.content.data), size: 4, labels: ["x", "y"], place: draft.place)
        )
        let form: RESTHeaders = ["Content-Type": "application/x-www-form-urlencoded"]
        let note = try mock.call("POST /notes", "title=a+b%26&done=true&tags[]=x&tags[]=y&due=", headers: form).json
        #expect(note["title"] == "a b&" && note["done"] == true && note["tags"] == ["x", "y"] && note["due"] == .null)
        #expect(
            try mock.call(
                "POST /uploads", "--x\r\nbroken", headers: ["Content-Type": "multipart/form-data; boundary=x"]
            ).status == 400)
    }

    @Test func aDeepOrAmbiguousBodyEnds() throws {
        let mock = try MockServer(
            yaml: """
                types:
                  Tree: {oneOf: {left: {fields: {child: Tree?, left: bool}}, right: {fields: {child: Tree?, right: bool}}}}
                  Chain: {fields: {next: Chain?}}
                resources: {Plant: {fields: {tree: Tree?, chain: Chain?}}}
                """)
        let chain = String(repeating: #"{"next":"#, count: 190) + "null" + String(repeating: "}", count: 190)
        #expect(try mock.call("POST /plants", #"{"chain":\#(chain)}"#).status == 201)
        let tree = {
            String(repeating: #"{"child":"#, count: $0) + "null" + String(repeating: #","right":true}"#, count: $0)
        }
        #expect(try [5, 60].map { try mock.call("POST /plants", #"{"tree":\#(tree($0))}"#).status } == [201, 201])
    }

    @Test func parallelCreatesGetDistinctKeys() async throws {
        let notes = DeskClient(transport: mock.transport).notes
        try await withThrowingTaskGroup(of: Void.self) { group in
            for number in 0..<100 { group.addTask { try await notes.create(Note.Draft(title: "n\(number)")) } }
            try await group.waitForAll()
        }
        #expect(try await notes.list().map(\.id) == Array(1...100))
    }

    @Test func aPatternGivesAVerdictOrIsNamedEvenInsideAUnion() throws {
        let mock = try MockServer(
            yaml: #"""
                types:
                  Echo: {fields: {text: {type: string, pattern: '^(a+)+\1$'}}}
                  Cry: {oneOf: {echo: Echo, other: map<string>}}
                resources:
                  Cat: {fields: {name: {type: string?, pattern: '^(\w+\s?)+$'}, cry: Cry?}}
                """#)
        let name = "María García Fernández de la Cruz Jr"
        #expect(try mock.call("POST /cats", #"{"name":"\#(name)","cry":{"text":"aa"}}"#).status == 201)
        #expect(try mock.call("POST /cats", #"{"name":"\#(name)."}"#).status == 422)
        let refusal = try mock.call("POST /cats", #"{"cry":{"text":"\#(String(repeating: "a", count: 60))!"}}"#)
        #expect(refusal.status == 422)
        #expect(refusal.json.description.contains("takes too many steps to check against the pattern ^(a+)+"))
    }
}
