import Foundation
import RestGenTestSupport
import Testing

/// Serial, since waiting for a server's line holds a thread.
@Suite(.serialized) struct ServeTests {
    private typealias Reply = RunningServer.Reply

    private let people: String = RunningServer.schema("people")
    private let seeded: [String: String] = ["shop.yaml": Sandbox.schema + "    fixtures: 3\n"]

    @Test func allTwelveRoutesOfPeopleAnswerCurl() async throws {
        let box = try Sandbox([:])
        #expect(try await box.run(#"restgen routes "$1""#, arguments: [people]).output.count { $0 == "\n" } == 1 + 12)
        let server = try RunningServer([people], in: box)
        let john = #"{"id":1,"name":"john","numberOfKids":1,"kilometersWalked":null,"avatar":null}"#
        let jeff = #"{"id":1,"name":"jeff","numberOfKids":1,"kilometersWalked":null,"avatar":null}"#
        let saab = #"{"id":1,"make":"Saab","year":null,"personId":1}"#
        let fiat = #"{"id":2,"make":"Fiat","year":1957,"personId":1}"#
        let steps: [(String, String, String?, Reply)] = [
            ("GET", "/people", nil, Reply(200, "[]")),
            ("POST", "/people", #"{"name":"john","numberOfKids":1}"#, Reply(201, john)),
            ("PUT", "/people/1", #"{"name":"jeff"}"#, Reply(200, jeff)),
            ("GET", "/people/1", nil, Reply(200, jeff)),
            ("POST", "/people/1/cars", #"{"make":"Saab"}"#, Reply(201, saab)),
            ("POST", "/cars", #"{"make":"Fiat","personId":1}"#, Reply(201, fiat.replacing("1957", with: "null"))),
            ("PUT", "/cars/2", #"{"year":1957}"#, Reply(200, fiat)),
            ("GET", "/cars/2", nil, Reply(200, fiat)),
            ("GET", "/people/1/cars", nil, Reply(200, "[\(saab),\(fiat)]")),
            ("DELETE", "/cars/2", nil, Reply(204, "")),
            ("GET", "/cars", nil, Reply(200, "[\(saab)]")),
            ("DELETE", "/people/1", nil, Reply(204, "")),
            ("GET", "/cars", nil, Reply(200, "[]")),
        ]
        for (method, target, body, reply) in steps {
            #expect(try await server.curl(method, target, body) == reply, "\(method) \(target)")
        }
    }

    @Test(.enabled(if: Project.corpus != nil)) func servesJSONPlaceholder() async throws {
        let data = try #require(Project.corpus).appending(path: "payloads/jsonplaceholder.json").path
        let server = try RunningServer([RunningServer.schema("jsonplaceholder"), "--data", data], in: Sandbox([:]))
        #expect(try await server.column("id", of: "/posts") == Array(1...100))
        #expect(try await server.column("id", of: "/posts?userId=2") == Array(11...20))
        #expect(try await server.column("id", of: "/posts/2/comments") == Array(6...10))
        #expect(try await server.column("id", of: "/albums/100/photos") == Array(4951...5000))
        #expect(try await server.column("id", of: "/users?username=Bret") == [1])
        #expect(try await server.column("id", of: "/todos?userId=1&completed=true").count == 11)
    }

    @Test func aDatabaseSurvivesAKillAndIsSeededOnce() async throws {
        let box = try Sandbox(seeded)
        let first = try RunningServer(["shop.yaml", "--db", "shop.db"], in: box)
        #expect(try await first.curl("DELETE", "/items/2").status == 204)
        #expect(try await first.curl("POST", "/items", #"{"title":"kept"}"#).status == 201)
        await first.stop(with: SIGKILL)

        let second = try RunningServer(["shop.yaml", "--db", "shop.db"], in: box)
        #expect(try await second.column("id", of: "/items") == [1, 3, 4])
        #expect(try await second.curl("GET", "/items/4") == Reply(200, #"{"id":4,"title":"kept"}"#))
        #expect(try await second.curl("POST", "/_restgen/reset").status == 200)
        #expect(try await second.column("id", of: "/items") == [1, 2, 3])
    }

    @Test func dataReplacesTheFixturesAndIsNeverRewritten() async throws {
        let data = #"{"items": [{"id": 7, "title": "seven", "undeclared": 1}]}"#
        let box = try Sandbox(seeded.merging(["data.json": data]) { $1 })
        let server = try RunningServer(["shop.yaml", "--data", "data.json"], in: box)
        #expect(try await server.curl("DELETE", "/items/7").status == 204)
        try await server.curl("POST", "/_restgen/reset")
        #expect(try await server.curl("GET", "/items") == Reply(200, #"[{"id":7,"title":"seven"}]"#))
        #expect(try box.read("data.json") == data)
    }

    @Test func dataMayBeUTF16() async throws {
        let box = try Sandbox()
        try box.write(#"{"items": [{"id": 7, "title": "sju på"}]}"#, to: "data.json", encoding: .utf16)
        let server = try RunningServer(["shop.yaml", "--data", "data.json"], in: box)
        #expect(try await server.curl("GET", "/items") == Reply(200, #"[{"id":7,"title":"sju på"}]"#))
    }

    @Test(arguments: [
        ("--data", "{\"items\": [\n  {\"id\": 1,}\n]}", "given:2:12: error: invalid JSON: "),
        ("--data", "{\r\n// none yet\r\n}", "JSON has no comments"),
        ("--data", "{\"items\": [\n  {\"title\": \"a\"},\n  {\"title\": 2}\n]}", "given:3:3: error: items[1]"),
        ("--data", "{\n\"itmes\": []}", "given:2:10: error: 'itmes' is not a collection"),
        ("--data", "[]", "given:1:1: error: expected one object of collections"),
        ("--db", "These words are not a database.", "given"),
    ])
    func aBadFileIsNamedAndLeftAlone(option: String, contents: String, message: String) async throws {
        let box = try Sandbox(["shop.yaml": Sandbox.schema, "given": contents])
        let outcome = try await box.run("restgen serve shop.yaml --port 0 \(option) given")
        #expect(outcome.status == 1 && outcome.output.isEmpty)
        #expect(outcome.errors.contains(message))
        #expect(try box.read("given") == contents)
    }

    @Test func aBusyPortIsAnError() async throws {
        let box = try Sandbox()
        let holder = try RunningServer(["shop.yaml"], in: box)
        let port = try #require(holder.url.split(separator: ":").last)
        let outcome = try await box.run("restgen serve shop.yaml --port \(port)")
        #expect(outcome.status == 1 && outcome.output.isEmpty)
        #expect(outcome.errors.contains(port) && outcome.errors.contains("in use"))
        #expect(try await holder.curl("GET", "/items").status == 200)
    }

    @Test(arguments: [SIGINT, SIGTERM]) func printsALineARequestAndStopsCleanly(signal: Int32) async throws {
        let box = try Sandbox(["shop.yaml": Sandbox.schema.replacing("Shop}", with: "Shop, auth: {query: k}}")])
        let server = try RunningServer(["shop.yaml"], in: box)
        #expect(try server.readLine().hasSuffix(server.url + "/_restgen/"))
        try await server.curl("GET", "/_restgen/state")
        try await server.curl("GET", "/items?k=hunter2", options: ["-H", "Authorization: Bearer hunter2"])
        try await server.curl("GET", "/%1B[2J?access_token=hunter2&a=1")
        #expect(await server.stop(with: signal) == 0)
        let rest = String(decoding: try server.output.readToEnd() ?? Data(), as: UTF8.self)
        #expect(
            rest.replacing(/\s\d+ ms/, with: "") == "GET /items?k=hidden 200\nGET /%1B[2J?access_token=hidden&a=1 404\n"
        )
    }

    @Test func aClosedPipeDoesNotEndIt() async throws {
        let server = try RunningServer(["shop.yaml"], in: Sandbox())
        try server.output.close()
        for _ in 1...3 { #expect(try await server.curl("GET", "/items").status == 200) }
        #expect(await server.stop(with: SIGTERM) == 0)
    }

    @Test func aPipeThatNobodyReadsDoesNotStallIt() async throws {
        let server = try RunningServer(["shop.yaml"], in: Sandbox())
        let long = "/" + String(repeating: "a", count: 30_000)
        for _ in 1...6 { #expect(try await server.curl("GET", long).status == 404) }
        #expect(await server.stop(with: SIGTERM) == 0)
    }

    @Test func optionsReachTheMock() async throws {
        let box = try Sandbox(seeded)
        let plain = try RunningServer(["shop.yaml"], in: box)
        let words =
            "shop.yaml -q --seed 2 --latency 1..2 --ignore-unknown-parameters --cors https://a.test --cors=https://b.test"
        let tuned = try RunningServer(words.split(separator: " ").map(String.init), in: box)
        #expect(try await plain.curl("GET", "/items?colr=red").status == 400)
        #expect(try await tuned.curl("GET", "/items?colr=red").status == 200)
        #expect(try await tuned.curl("GET", "/items") != plain.curl("GET", "/items"))
        #expect(try await tuned.curl("GET", "/_restgen/state").body.contains(#""latency":{"min":1,"max":2}"#))
        for (name, status) in [("a", 200), ("b", 200), ("c", 403)] {
            #expect(
                try await tuned.curl("GET", "/items", options: ["-H", "Origin: https://\(name).test"]).status == status)
        }
        #expect(try await plain.curl("GET", "/items", options: ["-H", "Host: a.test"]).status == 403)
        await tuned.stop(with: SIGTERM)
        #expect(try tuned.output.readToEnd() ?? Data() == Data())
    }
}
