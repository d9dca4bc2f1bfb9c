import RestGenRuntime
import Testing

struct MockTests {
    private let gallery: Gallery

    init() throws { gallery = try Gallery() }

    @Test func numeralIDsGoOnCounting() throws {
        let counted = try Gallery(
            """
            api: {style: jsonapi}
            resources: {Frame: {fields: {id: {type: string, readOnly: true}, size: int?}, fixtures: [{id: "41"}]}}
            """)
        #expect(try counted.reply(.post, "/frames", ["type": "frames"]).document["data"]?["id"] == "42")
    }

    @Test func includedRecordsAreLinkedAndComeOnce() throws {
        let page = try gallery.reply(.get, "/paintings?include=artist,based-on,labels").document
        #expect(page["included"]?.array?.map { $0["type"] } == ["people", "labels"])
        let artist = try gallery.reply(.get, "/artists/1?include=paintings").document
        #expect(artist["data"]?["relationships"]?["paintings"]?["data"]?.array?.map { $0["id"] } == ["1", "2"])
        #expect(artist["included"]?.array?.count == 2)
    }

    @Test func aListIsFilteredAndPaged() throws {
        let document = try gallery.reply(.get, "/paintings?filter[artist]=1&page[size]=1").document
        #expect(document["data"]?[0]?["relationships"]?["artist"] == link("people", "1"))
        #expect(document["meta"]?["total"] == 2 && document["links"]?["next"]?.string != nil)
    }

    @Test(
        arguments: [
            (["type": "people", "id": "1"], 409), (["type": "paintings", "id": "2"], 409), (["type": "paintings"], 400),
            (["id": "1"], 400), (["type": "paintings", "id": 1], 400),
            (["type": "paintings", "id": "1", "relationships": ["artist": link("labels", "1")]], 409),
            (["type": "paintings", "id": "1", "relationships": ["artist": [:]]], 400),
        ] as [(JSONValue, Int)])
    func aWrongDocumentIsRefused(data: JSONValue, status: Int) throws {
        let reply = try gallery.reply(.patch, "/paintings/1", data)
        #expect(reply.status == status && reply.document["errors"]?[0]?["status"] == .string(String(status)))
    }

    @Test(arguments: [("", 200), ("; profile=\"a\"", 200), ("; charset=utf-8", 415), ("x", 415)])
    func theMediaTypeIsChecked(ending: String, status: Int) throws {
        let type = "application/vnd.api+json" + ending
        #expect(try gallery.reply(.patch, "/artists/1", ["type": "people", "id": "1"], type: type).status == status)
    }

    @Test(
        arguments: [
            (["title": ""], "1", "/data/attributes/title"), (["title": "a"], "9", "/data/relationships/artist"),
        ] as [(JSONValue, String, String)])
    func anErrorPointsAtItsField(attributes: JSONValue, artist: String, pointer: String) throws {
        let data: JSONValue = [
            "type": "paintings", "attributes": attributes, "relationships": ["artist": link("people", artist)],
        ]
        let reply = try gallery.reply(.post, "/paintings", data)
        #expect(reply.status == 422 && reply.document["errors"]?[0]?["source"]?["pointer"]?.string == pointer)
    }
}
