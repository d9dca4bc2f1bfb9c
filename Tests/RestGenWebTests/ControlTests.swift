import RestGenJSON
import RestGenMock
import Testing

struct ControlTests {
    @Test func thePageIsNeverLoggedDelayedOrFailed() async throws {
        let site = try Site()
        _ = try await site.control(.put, "latency", #"{"min": 3600000}"#)
        _ = try await site.control(.post, "failures", #"{"kind": "drop", "share": 1}"#)
        for name in ["", "page.js", "page.css", "icon.svg", "schema", "requests", "records/Note"] {
            let reply = try await site.send(.get, "/_restgen/" + name)
            #expect(reply.status == 200)
            #expect(reply.headers["Content-Security-Policy"]?.hasPrefix("default-src 'none'") == true)
        }
        #expect(try await site.send(.get, "/_restgen").headers["Location"] == "/_restgen/")
        #expect(site.mock.requests.isEmpty)
        #expect(
            try await site.control(.get, "state")
                == ["latency": ["min": 3_600_000, "max": 3_600_000], "failures": ["pending": 0, "share": 1]])
    }

    @Test func aPlannedFailureChangesNothingAndResetRestores() async throws {
        let site = try Site()
        let plan = #"{"status": 409, "body": {"code": "taken"}, "method": "delete", "path": "/notes/1", "times": 2}"#
        #expect(try await site.control(.post, "failures", plan)["failures"]?["pending"] == 2)
        #expect(try await site.send(.get, "/notes/1").status == 200)
        #expect(try await site.send(.delete, "/notes/1").text == #"{"code":"taken"}"#)
        #expect(try await site.control(.delete, "failures")["failures"]?["pending"] == 0)
        #expect(try await site.send(.delete, "/notes/1").status == 204)
        #expect(
            try await site.control(.get, "records/Note?offset=1&limit=1")
                == ["total": 2, "records": [["id": 3, "title": "c"]]])
        _ = try await site.control(.post, "reset")
        #expect(try await site.control(.get, "records/Note")["total"] == 3)
    }

    @Test func theLogHidesCredentialsAndContinuesAfterAnID() async throws {
        let site = try Site()
        try await site.send(.get, "/notes/2")
        _ = try await site.control(.post, "failures", #"{"kind": "timeout"}"#)
        _ = await site.outcome(.get, "/notes?k=hunter2")
        let log = try await site.control(.get, "requests?after=1")
        let entry = try #require(log["requests"]?[0])
        #expect(log["total"] == 2 && log["requests"]?.array?.count == 1)
        #expect(entry["target"] == "/notes?k=hidden" && entry["status"] == .null)
    }

    @Test(arguments: [
        ("PUT latency", "", 400, "must be a JSON object"),
        ("PUT latency", "{}", 400, "'min' is missing"),
        ("PUT latency", #"{"min": 5, "max": 4}"#, 400, "'max' must be a whole number from 5"),
        ("PUT latency", #"{"min": 1e400}"#, 400, "'min' must be"),
        ("PUT latency", #"{"mni": 1}"#, 400, "unknown key 'mni'"),
        ("POST failures", "{}", 400, "'status' is missing"),
        ("POST failures", #"{"status": 99}"#, 400, "'status' must be"),
        ("POST failures", #"{"kind": "slow"}"#, 400, "'kind' must be"),
        ("POST failures", #"{"kind": "drop", "status": 500}"#, 400, "'status' cannot go with"),
        ("POST failures", #"{"status": 500, "share": 2}"#, 400, "'share' must be"),
        ("POST failures", #"{"status": 500, "share": 1, "times": 1}"#, 400, "'times' cannot go with"),
        ("POST failures", #"{"status": 500, "times": 0}"#, 400, "'times' must be"),
        ("POST failures", #"{"status": 500, "path": "notes"}"#, 400, "'path' must start"),
        ("GET records/Note?offset=-1", "", 400, "'offset' must be"),
        ("GET records/Nope", "", 404, "there are: Note"),
        ("GET reset", "", 405, "takes POST"),
    ])
    func aBadCallIsExplainedAndChangesNothing(call: String, body: String, status: Int, message: String) async throws {
        let site = try Site()
        let before = try await site.control(.get, "state")
        let words = call.split(separator: " ").map(String.init)
        let reply = try await site.send(RESTMethod(rawValue: words[0]), "/_restgen/" + words[1], body)
        #expect(reply.status == status)
        #expect(try JSONValue(parsing: reply.text)["error"]?.string?.contains(message) == true, "\(reply.text)")
        #expect(try await site.control(.get, "state") == before)
    }
}
