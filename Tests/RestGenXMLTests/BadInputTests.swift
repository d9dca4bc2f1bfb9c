import Foundation
import RestGenRuntime
import RestGenTestSupport
import Testing

struct BadInputTests {
    private let format: any RESTBodyFormat = ShopFormats.xml.format(of: "node")

    @Test(arguments: [
        (#"<!DOCTYPE item [<!ENTITY a "b">]><item>&a;</item>"#, "has a DOCTYPE"),
        (#"<?xml version="1.0"?><!-- c --><!DOCTYPE item SYSTEM "none.dtd"><item/>"#, "has a DOCTYPE"),
        (#"<?xml version="1.0" encoding="UTF-7"?>+ADw-!DOCTYPE item+AD4-<item/>"#, "malformed"),
        (#"<item><!DOCTYPE item [<!ENTITY a "b">]>&a;</item>"#, "has a DOCTYPE"),
        ("<item>\n\n&a;</item>", "malformed or cut short at line 3"),
        ("\n<item>\n<code>", "malformed or cut short at line 3"), ("Not found", "is not XML"),
        ("<a><<!---->?b?></a>", "malformed"), ("<a/><b/>", "malformed"), ("<a></b>", "malformed"),
        ("<", "malformed"), ("<!--", "malformed"), ("<a>\0</a>", "malformed"),
        ("<a>&#1;</a>", "malformed"),
        (#"<item id="x"><code/><tags/></item>"#, "at id: expected an integer"),
        (#"<item id="1"><code/><code/><tags/></item>"#, "at code: expected a string"),
        (#"<item id="1"><code/><tags>a</tags></item>"#, "at tags: expected"),
    ])
    func aBadReplySaysWhy(body: String, reason: String) async throws {
        let error = try #require(await #expect(throws: RESTError.self) { try await Stub(body).shop.items.get(1) })
        #expect(error.kind == .decoding && error.description.contains(reason), "\(error)")
    }

    @Test func onlyUTF8IsRead() throws {
        let wide = try #require("<a>é</a>".data(using: .utf16))
        let error = #expect(throws: (any Error).self) { try format.json(from: wide, contentType: nil, as: .reply) }
        #expect(error.map { "\($0)" } == "the XML is not UTF-8")
    }

    @Test func depthHasTheLimitOfJSON() async throws {
        @Sendable func read(depth: Int) throws -> Data {
            let text = String(repeating: "<next>", count: depth) + String(repeating: "</next>", count: depth)
            let json = try format.json(from: Data(text.utf8), contentType: nil, as: .reply)
            _ = try format.body(from: json, as: .reply)
            return json
        }
        #expect(try await onSmallStack { try read(depth: 256) }.count { $0 == 0x7B } == 256)
        for depth in [257, 100_000] {
            let error = await #expect(throws: (any Error).self) { try await onSmallStack { try read(depth: depth) } }
            #expect(error.map { "\($0)".contains("nested more than 256 deep") } == true)
        }
    }

    @Test func attributesHaveALimit() throws {
        func read(_ count: Int) throws -> JSONValue {
            let attributes = (0..<count).map { #" a\#($0)="'>""# }.joined()
            let text = "<a\(attributes)><b>\(String(repeating: "'", count: 4000))</b></a>"
            return try JSONValue(json: format.json(from: Data(text.utf8), contentType: nil, as: .reply))
        }
        #expect(try read(1024)["@a1023"] == "'>")
        let error = #expect(throws: (any Error).self) { try read(1025) }
        #expect(error.map { "\($0)" } == "an element has more than 1024 attributes at line 1")
    }

    @Test func aLargeDocumentIsRead() throws {
        let text = String(repeating: "x", count: 11 << 20)
        let json = try format.json(from: Data("<a><b>\(text)</b></a>".utf8), contentType: nil, as: .reply)
        #expect(try JSONValue(json: json)["b"]?.string?.utf8.count == 11 << 20)
    }

    @Test(arguments: ["", "1", "a b", "a:b", "@a", "#text", "a><b"])
    func aKeyOfAMapMustBeAName(key: String) throws {
        let json = try JSONValue.object(["scores": .object([key: 1])]).jsonData()
        let error = #expect(throws: (any Error).self) {
            try ShopFormats.xml.format(of: "echo").body(from: json, as: .request)
        }
        #expect(error.map { "\($0)".hasSuffix("has a name that XML cannot hold") } == true)
    }
}
