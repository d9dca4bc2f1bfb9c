import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

/// The parts of the language that the blog leaves out.
@Suite struct DepotTests {
    private let crate: String = #"{"id":1,"label":"a","sealed":1}"#

    private func depot(_ server: StubServer) -> DepotClient { DepotClient(baseURL: server.url, auth: .key("k")) }

    @Test func pagesThroughEnvelopesWithAQuery() async throws {
        let server = try StubServer(
            .json(#"{"data":[\#(crate)],"meta":{"next":"c="}}"#), .json(#"{"data":[\#(crate)],"meta":{"next":null}}"#))
        let query = Crate.Query(isSealed: true, colours: ["red", "blue"], sort: .descending(.label))
        #expect(try await depot(server).crates.all(query).reduce(0) { count, _ in count + 1 } == 2)
        let first = "/crates?sealed=1&colours=red,blue&sort=name&order=desc"
        #expect(server.requests.map(\.target) == [first, first + "&after=c%3D"])
        #expect(server.requests.first?.header("X-Key") == "Token k")
    }

    @Test func anEmptyReplyToAWriteIsFollowedByAGet() async throws {
        let record = StubReply.json(#"{"data":\#(crate)}"#)
        let server = try StubServer(
            .status(201, headers: ["Location": "/crates/1"]), record, .status(204), record, .status(404))
        let crates = depot(server).crates
        #expect(try await crates.create(Crate.Draft(label: "a")).isSealed)
        #expect(try await crates.replace(1, Crate.Draft(label: "b", isSealed: true)).id == 1)
        #expect(try await !crates.exists(2))
        #expect(
            server.requests.map(\.line) == [
                "POST /crates", "GET /crates/1", "PUT /crates/1", "GET /crates/1", "HEAD /crates/2",
            ])
        #expect(server.requests[2].text == #"{"data":{"attributes":{"label":"b","sealed":1}}}"#)
    }

    @Test func aRecordWithNoGetIsMadeOfItsDraftAndLocation() async throws {
        let server = try StubServer(.status(201, headers: ["Location": "/seals/7"]))
        #expect(
            try await depot(server).seals.create(Seal.Draft(code: "x", crateID: 1))
                == Seal(id: 7, code: "x", crateID: 1))
    }

    @Test func loadsRelationsByFilterAndByNestedRoute() async throws {
        let server = try StubServer(.json(#"[{"id":3,"name":"n"}]"#), .json("[]"))
        let part = try #require(try await depot(server).crates.parts(of: 1).first)
        #expect(try await depot(server).parts.crate(of: part) == nil)
        #expect(try await depot(server).crates.seal(of: 1) == nil)
        #expect(server.requests.map(\.target) == ["/parts?crateId=1", "/crates/1/seals"])
    }

    @Test func aRoutesRecipeServesBodyAndReply() async throws {
        let server = try StubServer(.json(#"{"id":1,"title":"b"}"#))
        #expect(try await depot(server).crates.migrate(id: 1, Crate(id: 1, label: "a")).label == "b")
        #expect(server.requests.first?.text == #"{"id":1,"title":"a","sealed":0}"#)
    }

    @Test func aSingletonHasNoKey() async throws {
        let server = try StubServer(.json(#"{"theme":"dark"}"#), .json(#"{"theme":"light"}"#), .status(204))
        let setting = try await depot(server).setting.get()
        #expect(try await depot(server).setting.save(Setting(theme: "light"), from: setting).theme == "light")
        #expect(try await depot(server).peek() == nil)
        #expect(server.requests.map(\.line) == ["GET /settings", "PATCH /settings", "GET /peek"])
    }

    @Test func parametersAreEscapedTransformedAndLeftOut() async throws {
        let server = try StubServer(.status(200), .status(200))
        try await depot(server).search(q: "a+b c&d=%")
        try await depot(server).search(
            q: "", t: ["a", "b,c"], f: Filter(age: .init(gt: 3)), since: Date(timeIntervalSince1970: 9))
        let targets = [
            "/search?q=a%2Bb%20c%26d%3D%25&depth=2", "/search?q=&t=a&t=b%2Cc&f%5Bage%5D%5Bgt%5D=3&since=9&depth=2",
        ]
        #expect(server.requests.map(\.target) == targets)
        #expect(server.requests[0].header("X-Client") == "tests" && server.requests[0].header("X-Trace") == nil)
    }

    @Test func groupsHaveClientsAndNullIsSentWhereAskedFor() async throws {
        let server = try StubServer(.status(204), .status(204), .status(204))
        try await depot(server).yard.sweep(YardSweepBody(), rows: ["a", "b"], bays: [1, 2])
        try await depot(server).yard.sweep(YardSweepBody(by: "me", until: .null))
        try await depot(server).cratesRoutes.sweep(CratesSweepBody(all: true))
        await #expect(throws: RESTError.self) { try await depot(server).yard.sweep(YardSweepBody(), rows: ["a|b"]) }
        #expect(server.requests.map(\.target) == ["/yard/sweep?rows=a%7Cb&bays=1%202", "/yard/sweep", "/crates/sweep"])
        #expect(server.requests.map(\.text) == [#"{"by":null}"#, #"{"by":"me","until":null}"#, #"{"all":true}"#])
        #expect(server.requests.map { $0.header("X-Yard") } == ["north", "north", nil])
    }

    @Test func bytesTravelUnwrapped() async throws {
        let bytes = Data(0...255)
        let server = try StubServer(
            .status(204), .bytes(bytes, headers: ["Content-Type": "text/x-all"]), .status(204), .status(204))
        try await depot(server).store(name: "a/b", bytes)
        #expect(
            try await depot(server).file(cartID: 7, name: "a", ext: "txt")
                == RESTFile(data: bytes, contentType: "text/x-all"))
        try await depot(server).upload(
            .init(photo: RESTFile(data: bytes, name: "p.png", contentType: "image/png"), caption: "c"))
        try await depot(server).signIn(.init(user: "a b", scopes: ["x", "y"]))
        let requests = server.requests
        #expect(requests.map(\.target) == ["/blobs/a%2Fb", "/carts/7/files/a.txt", "/photos", "/session"])
        #expect(requests[0].body == bytes)
        #expect(requests[2].body.range(of: Data("Content-Type: image/png\r\n\r\n".utf8) + bytes) != nil)
        #expect(requests[3].text == "user=a%20b&scopes=x&scopes=y")
    }
}
