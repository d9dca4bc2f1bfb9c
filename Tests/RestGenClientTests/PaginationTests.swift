import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

@Suite struct PaginationTests {
    private let list: RESTEndpoint = endpoint.get("/n").query("size", 2)

    private func walk(_ route: RESTEndpoint, _ replies: StubReply...) async throws -> (items: [Int], queries: [String])
    {
        let server = try StubServer(replies: replies)
        let items: [Int] = try await server.client.all(route).collect()
        return (items, server.requests.map { $0.target.replacingOccurrences(of: "/n?", with: "") })
    }

    @Test func followsBodyLinksLazilyWithoutEscapingThemAgain() async throws {
        let server = try StubServer { request in
            let page = request.target.contains("c=3") ? 2 : request.target.contains("c=") ? 1 : 0
            let base = "http://\(request.header("Host") ?? "")/posts.json"
            let next = [#""\#(base)?c=cD0%3D&f[a]=b""#, #""/posts.json?c=3""#, "null"][page]
            let posts = [[1, 2], [3, 4], [5]][page].map { postJSON($0) }.joined(separator: ",")
            return .json(#"{"count":5,"next":\#(next),"results":[\#(posts)]}"#)
        }
        let all = server.blog.posts.all()
        var requestCounts = [server.requests.count]
        for try await post in all {
            #expect(post.id == requestCounts.count)
            requestCounts.append(server.requests.count)
        }
        #expect(requestCounts == [0, 1, 1, 2, 2, 3])
        #expect(server.lines[1] == "GET /posts.json?c=cD0%3D&f%5Ba%5D=b")

        let page = try await server.blog.posts.list()
        #expect(page.map(\.id) == [1, 2] && page.total == 5 && page.hasMore)
        let last = try #require(try await page.next()?.next())
        #expect(last.map(\.id) == [5] && !last.hasMore)
        #expect(try await last.next() == nil)
    }

    @Test func followsLinkHeaders() async throws {
        let result = try await walk(
            list.paginated(.link),
            .json("[1,2]", headers: ["Link": #"</n?x>; title="a, <b>; rel=next"; rel=last, </n?p=2,3>; rel="next""#]),
            .json("[3,4]", headers: ["Link": "<?p=3>; REL=\"last next\""]),
            .json("[5]", headers: ["Link": "</n>; rel=first"]))
        #expect(result == ([1, 2, 3, 4, 5], ["size=2", "p=2,3&size=2", "p=3&size=2"]))
    }

    @Test func followsCursors() async throws {
        let result = try await walk(
            list.reply(at: "data").paginated(.cursor("c"), next: .body("next")),
            .json(#"{"data":[1,2],"next":"/a+b="}"#), .json(#"{"data":[3,4],"next":"%3D"}"#), .json(#"{"data":[5]}"#))
        #expect(result == ([1, 2, 3, 4, 5], ["size=2", "size=2&c=%2Fa%2Bb%3D", "size=2&c=%253D"]))
    }

    @Test func takesACursorFromTheLastItemWhileThereIsMore() async throws {
        let result = try await walk(
            list.reply(at: "data").paginated(.cursor("after"), next: .body("data[-1]"), more: .body("more")),
            .json(#"{"data":[1,2],"more":true}"#), .json(#"{"data":[3],"more":false}"#))
        #expect(result == ([1, 2, 3], ["size=2", "size=2&after=2"]))
    }

    @Test func stopsAtARepeatedCursorAndCrossesEmptyPages() async throws {
        let result = try await walk(
            list.paginated(.cursor("c"), next: .header("X-Next")), .json("[1]", headers: ["X-Next": "a"]),
            .json("[]", headers: ["X-Next": "b"]), .json("[2]", headers: ["X-Next": "a"]))
        #expect(result.items == [1, 2] && result.queries.count == 3)
    }

    @Test func countsPagesAndOffsets() async throws {
        let pages = try await walk(
            list.paginated(.page("p")), .json("[1,2]"), .json("[3]"), .json("[4,5]"), .json("[]"))
        #expect(pages == ([1, 2, 3, 4, 5], ["size=2", "size=2&p=2", "size=2&p=3", "size=2&p=4"]))
        let offsets = try await walk(
            list.query("o", 1).paginated(.offset("o"), total: .header("N")), .json("[2,3]", headers: ["N": "5"]),
            .json("[4,5]", headers: ["N": "5"]))
        #expect(offsets == ([2, 3, 4, 5], ["size=2&o=1", "size=2&o=3"]))
    }

    @Test func goesOnWhenTheServerCapsThePageSize() async throws {
        #expect(try await walk(list.paginated(.page("p")), .json("[1]"), .json("[2]"), .json("[]")).items == [1, 2])
    }

    @Test(arguments: [StubReply.json("[]"), .json("[1,2]"), .status(404), .status(204)])
    func findsTheEndOfAListWithoutSigns(end: StubReply) async throws {
        #expect(try await walk(list.paginated(.page("p")), .json("[1,2]"), end).items == [1, 2])
    }

    @Test func asksOnceWhenThereCanBeNoNextPage() async throws {
        #expect(try await walk(list, .json("[1]")).queries.count == 1)
        #expect(try await walk(list.query("p", Int.max).paginated(.page("p")), .json("[1]")).queries.count == 1)
    }

    @Test func throwsAFailureOnALaterPage() async throws {
        let error = try await failure { try await walk(list.paginated(.page("p")), .json("[1]"), .status(500)) }
        #expect(error.status == 500)
    }

    @Test(arguments: [
        "https://other.test/n", "//other.test/n", "http://api.test/n", "https://u:p@api.test:8443/inner/n",
    ])
    func asksItsOwnOriginForALinkToAnother(link: String) async throws {
        let transport = StubTransport { _ in RESTResponse("[1]", headers: ["Link": "<\(link)?p=2>; rel=next"]) }
        let page: RESTPage<Int> = try await transport.client.page(list.paginated(.link))
        _ = try await page.next()
        #expect(transport.requests.value.last?.url.absoluteString == "https://api.test/n?p=2&size=2")
    }

    @Test func refusesALinkThatIsNotHTTP() async throws {
        let error = try await failure {
            try await walk(list.paginated(.link), .json("[1]", headers: ["Link": "<ftp://other.test/n>; rel=next"]))
        }
        #expect(error.kind == .pagination)
    }

    @Test func takesZeroForTheEndAndForAnUnknownTotal() async throws {
        let route = list.reply(at: "d").paginated(.page("p"), next: .body("next"))
        let ended = try await walk(route, .json(#"{"d":[1],"next":2}"#), .json(#"{"d":[2],"next":0}"#))
        #expect(ended == ([1, 2], ["size=2", "size=2&p=2"]))
        let untold = try await walk(
            list.paginated(.page("p")), .json("[1]", headers: ["X-Total-Count": "0"]), .json("[2]"), .json("[]"))
        #expect(untold.items == [1, 2])
    }

    @Test func countsOffsetsFromOne() async throws {
        let total = ["X-Total-Count": "3"]
        let result = try await walk(
            list.paginated(.offset("o"), first: 1), .json("[1,2]", headers: total), .json("[3]", headers: total))
        #expect(result == ([1, 2, 3], ["size=2", "size=2&o=3"]))
    }

    @Test func movesACursorInsideTheEnvelopeOfABody() async throws {
        let transport = StubTransport { request in
            let isFirst = request.body == Data(#"{"q":{"text":"a"}}"#.utf8)
            return RESTResponse(isFirst ? #"{"d":[1],"next":"k"}"# : #"{"d":[2]}"#)
        }
        let route = endpoint.post("/n").json(["text": "a"]).envelope("q")
            .paginated(.cursor("at.key"), inBody: true, next: .body("next"), items: "d")
        #expect(try await transport.client.all(route).collect() == [1, 2])
        #expect(transport.requests.value.last?.body == Data(#"{"q":{"text":"a","at":{"key":"k"}}}"#.utf8))
    }
}
