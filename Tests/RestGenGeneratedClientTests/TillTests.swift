import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

/// Features of the language where they meet each other.
@Suite struct TillTests {
    private let customer: String = #"{"id":1,"object":"customer","planId":"gold"}"#
    private let shop: String = #"{"id":1,"name":"a","position":[1,2],"kept":1,"changed":1,"removed":1}"#

    @Test func aFormWritesListsInTheirStyleAndCanEmptyAMap() async throws {
        let server = try StubServer(.json(customer), .json(customer))
        let customers = TillClient(baseURL: server.url).customers
        try await customers.create(.init(locales: ["en", "fr"], address: .init(lines: ["a", "b"])))
        try await customers.update(1, .init(metadata: [:]))
        #expect(
            server.requests.map(\.text) == ["locales%5B%5D=en&locales%5B%5D=fr&address%5Blines%5D=a,b", "metadata="])
    }

    @Test func oneErrorObjectNamesItsField() async throws {
        let body = Data(#"{"error":{"param":"given_name","message":"too long","type":"invalid"}}"#.utf8)
        let server = try StubServer(.bytes(body, status: 400))
        let error = await #expect(throws: RESTError.self) { try await TillClient(baseURL: server.url).customers.get(1) }
        #expect(error?.fieldErrors == ["givenName": ["too long"]])
    }

    @Test func aRefusalNamesTheFieldThatWasSent() async throws {
        let server = try StubServer(.json(#"{"error":{"param":"source","message":"used"}}"#, status: 400))
        let customers = TillClient(baseURL: server.url).customers
        let error = await #expect(throws: RESTError.self) { try await customers.create(.init(cardToken: "t")) }
        #expect(error?.fieldErrors == ["cardToken": ["used"]])
    }

    @Test(arguments: ["{}", #"{"data":null}"#, ""])
    func anOptionalListMayBeAbsent(body: String) async throws {
        let server = try StubServer(.json(body))
        #expect(try await TillClient(baseURL: server.url).customers.all().collect() == [])
    }

    @Test func aKeysTransformerSpellsItEverywhere() async throws {
        let plan = StubReply.json(#"{"id":"10","name":"n"}"#)
        let server = try StubServer(
            .json(#"{"data":[\#(customer)]}"#), plan, .status(201, headers: ["Location": "/plans/10"]), plan)
        let till = TillClient(baseURL: server.url)
        let found = try #require(try await till.plans.customers(of: 1).first)
        #expect(found.planID == 1)
        _ = try await till.customers.plan(of: found)
        #expect(try await till.plans.create(.init(name: "n")).id == 2)
        #expect(server.requests.map(\.target) == ["/plans/gold/customers", "/plans/gold", "/plans", "/plans/10"])
    }

    @Test func savingSendsAWholeArrayAndOnlyTheExtraKeysThatDiffer() async throws {
        let server = try StubServer(
            .json(shop.replacing("[1,2]", with: "[1,2,9]")), .json(shop), .status(204), .json(shop))
        let shops = TillClient(baseURL: server.url).shops
        let original = try TillShop(json: Data(shop.utf8))
        var (moved, relabelled) = (original, original)
        moved.longitude = 5
        relabelled.extra = ["kept": 1, "changed": 2]
        #expect(try await shops.save(moved, from: original) == original)
        #expect(try await shops.save(relabelled, from: original) == original)
        #expect(server.requests.map(\.text) == ["", #"{"position":[1,5,9]}"#, #"{"changed":2,"removed":null}"#, ""])
    }

    @Test func savingFollowsTheRoutesRecipeAndLosesNoRemoval() async throws {
        let server = try StubServer(.json(#"{"id":1,"size":[2,3]}"#), .status(204))
        let stalls = TillClient(baseURL: server.url).stalls
        let original = TillStall(id: 1, width: 2, depth: 3, extra: ["row": 1])
        try await stalls.save(TillStall(id: 1, width: 2, depth: 4, extra: ["row": 1]), from: original)
        await #expect(throws: RESTEncodingError.self) {
            try await stalls.save(TillStall(id: 1, width: 2, depth: 3), from: original)
        }
        #expect(server.requests.map(\.text) == ["", #"{"size":[2,4]}"#])
    }

    @Test func anEmptyRawReplyAndANilParameterStayNil() async throws {
        let server = try StubServer(.status(204), .status(200), .status(204), .json("1"))
        let till = TillClient(baseURL: server.url)
        #expect(try await till.receipt() == nil)
        #expect(try await till.logo() == nil)
        #expect(try await till.motto() == nil)
        #expect(try await till.motto() == "1")
        #expect(server.requests.first?.target == "/receipt")
    }
}
