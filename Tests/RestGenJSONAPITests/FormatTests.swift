import RestGenRuntime
import Testing

struct FormatTests {
    private let gallery: Gallery

    init() throws { gallery = try Gallery() }

    @Test func linkageBecomesKeys() throws {
        let linked: JSONValue = [
            "artist": ["links": ["related": "/x"]], "based-on": ["data": .null],
            "labels": ["data": [["type": "labels", "id": "7"]]],
        ]
        let resource: JSONValue = ["type": "paintings", "id": "3", "attributes": [], "relationships": linked]
        #expect(
            try gallery.read(["data": resource], by: "Painting/get") == [
                "data": ["id": 3, "based-on": .null, "labels": ["7"]]
            ])
    }

    @Test func anIncludedChildLearnsItsParent() throws {
        let linked: JSONValue = ["paintings": ["data": [["type": "paintings", "id": "3"]]]]
        let document: JSONValue = [
            "data": ["type": "people", "id": "1", "relationships": linked],
            "included": [["type": "paintings", "id": "3"], ["type": "frames", "id": "9"]],
        ]
        let included: JSONValue = ["paintings": [["id": 3, "artist": 1]], "frames": [["id": "9"]]]
        #expect(
            try gallery.read(document, by: "Artist/get") == [
                "data": ["id": 1, "paintings": [3]], "included": included,
            ])
    }

    @Test func aLinkedPrimaryRecordCountsAsIncluded() throws {
        let second: JSONValue = ["type": "paintings", "id": "2", "relationships": ["based-on": link("paintings", "1")]]
        let flat = try gallery.read(["data": [["type": "paintings", "id": "1"], second]], by: "Painting/list")
        #expect(flat["included"] == ["paintings": [["id": 1]]])
    }

    @Test(arguments: [["record-count": 42], ["page": ["total": "42"]], ["pagination": ["count": 42]]] as [JSONValue])
    func aPageHasItsLinkAndItsTotal(meta: JSONValue) throws {
        let flat = try gallery.read(["data": [], "links": ["next": ["href": "/p?a"]], "meta": meta], by: "Note/list")
        #expect(flat["links"]?["next"] == "/p?a" && flat["meta"]?["total"] == 42)
    }

    @Test func aPatchHasItsIDAndOnlyWhatItNames() throws {
        let expected: JSONValue = [
            "type": "paintings", "id": "3", "attributes": ["width-cm": .null],
            "relationships": ["based-on": ["data": .null]],
        ]
        #expect(
            try gallery.written(["width-cm": .null, "based-on": .null], by: "Painting/update", id: "3") == expected)
        #expect(throws: BodyFault.self) { try gallery.written(["id": 4], by: "Painting/update", id: "3") }
    }

    @Test func whatWasReadIsWrittenBackWithItsUnknownRelationships() throws {
        let resource: JSONValue = [
            "type": "people", "id": "1", "attributes": ["born": 1841], "relationships": ["city": link("cities", "a")],
        ]
        let record = try #require(try gallery.read(["data": resource], by: "Artist/get")["data"])
        #expect(try gallery.written(record, by: "Artist/update", id: "1") == resource)
    }

    @Test func polymorphicLinkageIsAKeyAndAType() throws {
        let record: JSONValue = ["subject": 1, "subject-type": "Artist"]
        let resource = try #require(try gallery.written(record, by: "Note/create"))
        #expect(resource == ["type": "notes", "attributes": [:], "relationships": ["subject": link("people", "1")]])
        #expect(try gallery.read(["data": resource], by: "Note/get")["data"] == record)
        for half in [["subject": 1], ["subject-type": "Artist"]] as [JSONValue] {
            #expect(throws: BodyFault.self) { try gallery.written(half, by: "Note/create") }
        }
    }

    @Test(arguments: [
        ("/data/attributes/a~1b/0", ["a/b", "0"]), ("/data/relationships/artist/data/id", ["artist"]),
        ("/data/id", ["id"]), ("/data", []), ("", []),
    ])
    func aPointerNamesAField(pointer: String, steps: [String]) throws {
        let document: JSONValue = ["errors": [["source": ["pointer": .string(pointer)]]]]
        let flat = try gallery.read(document, by: "Painting/create", as: .error(status: 422))
        #expect(flat["errors"]?[0]?["field"] == .array(steps.map(JSONValue.string)))
    }

    @Test func aFaultNamesItsPlace() {
        let document: JSONValue = ["data": [["type": "paintings", "relationships": ["labels": ["data": "oil"]]]]]
        let fault = #expect(throws: BodyFault.self) { try gallery.read(document, by: "Painting/list") }
        #expect(fault?.description == "/data/0/relationships/labels/data must be a list")
    }
}
