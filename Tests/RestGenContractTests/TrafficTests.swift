import Foundation
import RestGenInfer
import RestGenJSON
import RestGenSchema
import RestGenVerify
import Testing

private func entry(_ url: String, _ body: String?, method: String = "GET", status: Int = 200, isEncoded: Bool = false)
    -> JSONValue
{
    var content: JSONObject = ["mimeType": "application/json"]
    content["text"] = body.map {
        .string(isEncoded ? Data($0.utf8).base64EncodedString(options: .lineLength64Characters) : $0)
    }
    if isEncoded { content["encoding"] = "base64" }
    return [
        "request": ["method": .string(method), "url": .string(url)],
        "response": ["status": .number(JSONNumber(status)), "content": .object(content)],
    ]
}

private func recording(isEncoded: Bool) -> JSONValue {
    let entries = [
        entry("https://ads.example/v1/items", "[1]"), entry("data:image/png;base64,AA", nil),
        entry(
            "https://Shop.example:443/v1/items?token=hush&q=a|b",
            #"[{"id":1,"name":"é","new":1},{"id":2,"name":"b","new":2}]"#, isEncoded: isEncoded),
        entry("https://shop.example/v1/items/2", "\u{FEFF}" + #"{"id":2,"name":null,"new":2}"#, isEncoded: isEncoded),
        entry("https://shop.example/v1/items/3", nil, status: 304),
        entry("https://shop.example/v1/items/4", "{}", status: 404),
        entry("https://shop.example/v1/items", nil, method: "POST", status: 201),
        entry("https://shop.example/v1/items", nil, method: "OPTIONS", status: 204),
        entry("https://shop.example/app.js", "let a", isEncoded: isEncoded),
    ]
    return ["log": ["version": "1.2", "entries": .array(entries)]]
}

struct TrafficTests {
    @Test func halfASurrogatePairIsMended() throws {
        let bytes = HARFile.mended(Array(#"["\ud83d", "\ud83d\ude00\ude00", "\\ud83d"]"#.utf8))
        #expect(
            try JSONValue(parsing: String(decoding: bytes, as: UTF8.self)) == ["\u{FFFD}", "😀\u{FFFD}", #"\ud83d"#])
    }

    @Test func pagesNamedRoutesAndSecretsAreNotTakenForReplies() throws {
        let shop = try api("resources: {Item: {fields: {pins: {fields: {pin: int}, secret: true}}}}")
        var page = entry("https://app.example/items", "<p>")
        page.set("text/html", at: try JSONPath(parsing: "response.content.mimeType"))
        let entries: [JSONValue] = [
            page, page, entry("https://shop.example/items/count", "3"),
            entry("https://shop.example/items/1", #"{"id":1,"pins":{"pin":"hush"}}"#),
        ]
        let traffic = try #require(HARFile(["log": ["entries": .array(entries)]]))
        let messages = Report(checking: traffic, against: shop, baseURL: nil) { _ in nil }.findings.map(\.message)
        #expect(
            messages.count == 1 && messages.allSatisfy { $0.contains("pins.pin") && !$0.contains("hush") },
            "\(messages)")
    }

    @Test(arguments: [false, true]) func recordedRepliesAreCheckedAlike(isEncoded: Bool) throws {
        let shop = try api(
            "api: {baseURL: 'https://other.example/v1'}\nresources:\n  Item:\n    fields:\n      name: string")
        let report = Report(
            checking: try #require(HARFile(recording(isEncoded: isEncoded))), against: shop, baseURL: nil
        ) { _ in nil }
        #expect(
            report.findings.map { "\($0.location.line) \($0.severity) \($0.message)" } == [
                "3 note the server also sends 'new', which 'Item' lacks",
                "5 error Item.get (entry 4): 'name' (the field 'name') must not be null, but is null",
            ])
        #expect(
            report.replyCount == 2
                && report.unreached.contains { $0 == ("Item.create", "its reply was saved without a body") })
    }

    @Test(arguments: [false, true]) func inferTakesARecording(isEncoded: Bool) throws {
        let file = try Sample(
            path: "app.har", contents: Array(("\u{FEFF}" + recording(isEncoded: isEncoded).description).utf8))
        let drafted = try api(InferredSchema(samples: file.unpacked()).text)
        #expect(drafted.resources.map(\.name) == ["Item"])
        #expect(drafted.object(drafted.resources[0].model)?.field(named: "name")?.type == .optional(.scalar(.string)))
    }
}
