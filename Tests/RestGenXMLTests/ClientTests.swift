import Foundation
import RestGenLive
import RestGenMock
import Testing

struct ClientTests {
    private static let item: String = #"<item id="1"><code>007</code><tags/></item>"#

    @Test func typesLeadTheReading() async throws {
        let stub = Stub(
            """
            \u{FEFF}<?xml version="1.0"?>
            <!-- a <note> --><?style sheet?>
            <s:item xmlns:s="urn:shop" xmlns:other="urn:links" id=" 1 ">
              <s:code>007</s:code><?empty?><!---->
              <price currency="EUR"> 1.50 </price>
              <photo><![CDATA[<?a?>]]]]>>&amp;&#233;</photo>
              <tags>
              </tags>
              <other:link> x </other:link>
            </s:item>
            """)
        let price = Price(currency: "EUR", amount: 1.5)
        #expect(
            try await stub.shop.items.get(1)
                == Item(id: 1, code: "007", price: price, photos: ["<?a?>]]>&é"], tags: [], link: " x "))
        #expect(stub.requests.last?.headers["Accept"] == "application/xml")
        #expect(try await Stub(Self.item).shop.items.get(1).photos == [])
    }

    @Test func theSchemaNamesWhatIsWritten() async throws {
        let stub = Stub(Self.item)
        let price = Price(currency: "\"\n", amount: 2)
        _ = try await stub.shop.items.create(
            .init(code: "</code>&\r", price: price, photos: ["a", "b"], tags: ["c"], link: "d"))
        #expect(stub.requests.last?.headers["Content-Type"] == "application/xml")
        #expect(
            stub.sent
                == #"<item xmlns="urn:shop"><code>&lt;/code&gt;&amp;&#13;</code><price currency="&#34;&#10;">2</price>"#
                + #"<photo>a</photo><photo>b</photo><tags><tag>c</tag></tags><a:link xmlns:a="urn:links">d</a:link></item>"#
        )
    }

    @Test func anUpdateByPutSendsBackWhatTheSchemaLacks() async throws {
        let unknown = #"<n unit="g">01</n><n unit="kg">2</n><x:y xmlns:x="urn:x"><z>a</z></x:y>"#
        let stub = Stub(#"<item id="1" rev="7"><code>a</code><tags/>\#(unknown)</item>"#)
        _ = try await stub.shop.items.update(1, .init(code: "b"))
        #expect(stub.requests.map(\.method) == [.get, .put])
        #expect(stub.sent.contains(unknown) && stub.sent.contains(#"rev="7""#) && stub.sent.contains("<code>b</code>"))
    }

    @Test func whatXMLCannotSayIsNotSent() async throws {
        let stub = Stub(Self.item)
        let control = await #expect(throws: RESTError.self) {
            try await stub.shop.items.amend(id: 1, .init(tags: ["", "\u{1}"]))
        }
        #expect(control?.kind == .invalidRequest)
        #expect(control?.description.hasSuffix("at tags[1] has the character U+0001, which XML cannot hold") == true)
        let emptied = await #expect(throws: RESTError.self) {
            try await stub.shop.items.amend(id: 1, .init(photos: []))
        }
        #expect(emptied?.description.contains("at photos cannot be cleared by a patch") == true)
        #expect(stub.requests.isEmpty)
    }

    @Test func anErrorKeepsItsBytesAndHidesSecrets() async throws {
        let body = "<e><message>wrong pin 24680</message><code>7</code><errors><user>is locked</user></errors></e>"
        let stub = Stub(body, status: 422)
        let error = try #require(
            await #expect(throws: RESTError.self) { try await stub.shop.logIn(.init(user: "a", pin: "24680")) })
        #expect(stub.sent == "<login><user>a</user><pin>24680</pin></login>")
        #expect(error.body == Data(body.utf8) && error.body(as: Problem.self)?.code == 7)
        #expect(error.fieldErrors == ["user": ["is locked"]] && error.description.contains("422: wrong pin hidden"))
    }

    @Test(arguments: [("application/problem+json", #"{"message": "down"}"#), ("text/plain", "down")])
    func aGatewayMayRefuseInAnotherFormat(type: String, body: String) async {
        let error = await #expect(throws: RESTError.self) {
            try await Stub(body, status: 502, type: type).shop.items.get(1)
        }
        #expect(error?.description.hasSuffix("502: down") == true)
    }

    @Test func otherEncodingsKeepTheirOwnBodies() async throws {
        let stub = Stub(#"<Prices><Price currency="EUR">1</Price></Prices>"#)
        #expect(try await stub.shop.search(.init(q: "a")) == [Price(currency: "EUR", amount: 1)])
        #expect(stub.requests.last?.body == Data("q=a".utf8))
        #expect(try await Stub("<cut").shop.manual().data == Data("<cut".utf8))
        let json = Stub(#"{"currency": "EUR", "amount": 1}"#)
        #expect(try await json.shop.status().amount == 1)
        #expect(json.requests.last?.headers["Accept"] == "application/json")
    }

    @Test @MainActor func theMockSpeaksIt() async throws {
        let mock = try MockServer(ShopFixtures.blueprint)
        let shop = ShopClient(transport: mock.transport)
        var made: [Item] = []
        for code in ["1", "02", "true"] {
            made.append(try await shop.items.create(.init(code: code, photos: ["p"], tags: [])))
        }
        let page = try await shop.items.list()
        #expect(page.items == Array(made[..<2]) && page.total == 3)
        #expect(try await page.next()?.items == [made[2]])
        #expect(
            page.response.headers["Content-Type"] == "application/xml" && page.response.text.contains(#"<item id="1">"#)
        )
        #expect(mock.requests.first?.request.body.starts(with: "<?xml".utf8) == true)

        let live = LiveStore(shop.client).object(shop.items, 1)
        try await live.load()
        mock.handle("amend", of: "Item") { request, next in
            #expect(request.json?["code"] == "009" && request.json?["photos"] == nil)
            return try await next(request)
        }
        #expect(try await shop.items.amend(id: 1, .init(code: "009")).photos == ["p"])
        _ = try await shop.items.update(1, .init(code: "009"))
        #expect(live.value?.code == "009")

        let refusal = await #expect(throws: RESTError.self) {
            try await shop.items.create(.init(code: "", photos: [], tags: []))
        }
        #expect(refusal?.fieldErrors.keys.sorted() == ["code"] && refusal?.response?.text.contains("<Problem>") == true)
        let cut = RESTEndpoint().post("/items").raw("<item>")
        let malformed = await #expect(throws: RESTError.self) { try await shop.client.send(cut) }
        #expect(malformed?.status == 400 && malformed?.response?.text.contains("cut short at line 1") == true)
    }
}
