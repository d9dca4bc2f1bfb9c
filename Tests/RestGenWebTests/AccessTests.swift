import RestGenJSON
import RestGenMock
import Testing

struct AccessTests {
    @Test(arguments: [
        "http://localhost:3000", "https://127.0.0.1", "http://[::1]:5173", "http://app.localhost", "https://app.test",
        "capacitor://localhost",
    ])
    func anAllowedOriginPassesItsPreflightAndReadsHeaders(origin: String) async throws {
        let site = try Site(origins: ["HTTPS://App.test:443/", "capacitor://localhost"])
        site.mock.failNext(.status(503))
        let preflight = try await site.send(
            .options, "/notes/1",
            headers: [
                "Origin": origin, "Access-Control-Request-Method": "PATCH",
                "Access-Control-Request-Headers": "authorization",
            ])
        #expect(preflight.status == 204)
        #expect(preflight.headers["Access-Control-Allow-Origin"] == origin)
        #expect(preflight.headers["Access-Control-Allow-Methods"] == "PATCH")
        #expect(preflight.headers["Access-Control-Allow-Headers"] == "authorization")

        for (target, status) in [("/notes", 503), ("/notes/9", 404), ("/_restgen/nothing", 404), ("/notes", 200)] {
            let reply = try await site.send(.get, target, headers: ["Origin": origin])
            #expect(reply.status == status)
            #expect(reply.headers["Access-Control-Allow-Origin"] == origin)
            #expect(reply.headers["Access-Control-Allow-Credentials"] == "true")
            #expect(reply.headers["Vary"]?.contains("Origin") == true)
            for name in ["Link", "Location", "ETag"] + (status == 200 ? ["X-Count"] : []) {
                #expect(reply.headers["Access-Control-Expose-Headers"]?.contains(name) == true)
            }
        }
    }

    @Test(
        arguments: [
            ["Origin": "https://other.test"], ["Origin": "null"], ["Origin": ""], ["Origin": "http://app.test"],
            ["Origin": "https://app.test:8443"], ["Origin": "http://localhost.other.test"],
            ["Origin": "http://127.0.0.1.other.test"], ["Origin": "http://localhost@other.test"],
            ["Origin": "http://localhost", "origin": "https://other.test"], ["Host": "other.test:8888"],
            ["Host": "other.test", "Origin": "http://other.test"], ["Host": "192.0.2.1"], ["Host": "desk.lan"],
            ["Host": ""],
            ["Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"],
            ["Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image", "Referer": "https://other.test/localhost"],
        ] as [RESTHeaders])
    func aStrangerNeitherReadsNorChanges(headers: RESTHeaders) async throws {
        let site = try Site(origins: ["https://app.test"])
        site.mock.failNext(.status(503))
        var headers = headers
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        headers["Access-Control-Request-Method"] = "DELETE"
        let attempts: [(RESTMethod, String)] = [
            (.get, "/notes"), (.post, "/notes"), (.options, "/notes/1"), (.delete, "/notes/1"), (.get, "/_restgen/"),
            (.get, "/_restgen/records/Note"), (.post, "/_restgen/reset"),
        ]
        for (method, target) in attempts {
            let reply = try await site.send(method, target, "title=x", headers: headers)
            #expect(reply.status == 403 && reply.headers["Access-Control-Allow-Origin"] == nil)
            #expect(try JSONValue(parsing: reply.text)["error"]?.string != nil)
        }
        #expect(site.mock.requests.isEmpty && site.mock.failureSummary.pending == 1)
        #expect(try site.mock.records(of: "Note").count == 3)
    }

    @Test(
        arguments: [
            ["Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"],
            ["Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image", "Referer": "http://localhost:3000/a/b"],
            ["Host": "LOCALHOST.:1"], ["Host": "[::1]:8888"], ["Host": "app.test"],
        ] as [RESTHeaders])
    func linksAndKnownHostsPass(headers: RESTHeaders) async throws {
        #expect(try await Site(origins: ["https://app.test"]).send(.get, "/notes", headers: headers).status == 200)
    }

    @Test(arguments: [
        ("192.0.2.1:8888", 200), ("[2001:db8::1]:8888", 200), ("desk.lan", 200), ("desk:8888", 200),
        ("Desk.local", 200),
        ("other.test", 403), ("192.0.2.1.other.test", 403),
    ])
    func onTheNetworkAddressesAndItsOwnNameAreExpected(host: String, status: Int) async throws {
        let site = try Site(host: "0.0.0.0")
        let own: RESTHeaders = ["Host": host, "Origin": "http://" + host]
        #expect(try await site.send(.post, "/_restgen/reset", headers: own).status == status)
        #expect(
            try await site.send(.get, "/notes", headers: ["Host": host, "Origin": "http://192.0.2.2"]).status == 403)
    }

    @Test(arguments: ["*", "null", "app.test", "https://app.test/path", "https://*.test", "https://app.test:65536"])
    func whatIsNoOriginIsRefused(text: String) {
        #expect(throws: MockError.self) { try Site(origins: [text]) }
    }
}
