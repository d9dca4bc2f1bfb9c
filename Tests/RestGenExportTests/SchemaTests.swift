import RestGenExport
import RestGenJSON
import RestGenSchema
import Testing

struct SchemaTests {
    private let blog: JSONValue
    private let shapes: JSONValue

    init() throws {
        blog = try API(file: "Schemas/blog.yaml").exported
        shapes = try API(file: "Tests/Conformance/shapes.yaml").exported
    }

    @Test func modelDraftAndPatchHaveTheirOwnFields() {
        #expect(blog.schema("Person").at("properties").keys == ["id", "name", "address", "joined_at"])
        #expect(blog.schema("Person")["required"] == ["id", "name", "joined_at"])
        #expect(blog.schema("Person").at("properties", "id", "readOnly") == true)
        #expect(blog.schema("PersonDraft")["required"] == ["name", "password"])
        #expect(blog.schema("PersonPatch").keys == ["description", "type", "properties"])
        #expect(blog.schema("PostDraft").at("properties", "status", "default") == "draft")
        #expect(blog.schema("PostPatch").at("properties", "status") == ["$ref": "#/components/schemas/Status"])
    }

    @Test func pathsBecomeObjectsAndArrays() {
        #expect(
            blog.schema("Person").at("properties", "address") == [
                "type": ["object", "null"], "properties": ["city": ["type": ["string", "null"]]],
            ])
        #expect(shapes.schema("Point")["prefixItems"] == [["type": "number", "format": "double"]])
        #expect(shapes.schema("Point")["allOf"]?[0]?.at("contains", "type") == "number")
        #expect(shapes.schema("CrateBrief").at("properties", "names", "minItems") == 1)
        #expect(!shapes.schema("CrateBrief").at("properties").keys.contains("part"))
    }

    @Test func transformersAndConstraintsShowAsOnTheWire() {
        let fields = shapes.schema("Crate").at("properties")
        #expect(fields.at("code", "type") == "string")
        #expect(fields.at("packedAt", "type") == ["number", "null"])
        #expect(fields.at("isSealed", "enum") == ["Y", "N"])
        #expect(fields.at("isSealed", "default") == "N")
        #expect(
            fields["label"] == [
                "type": "string", "minLength": 1, "maxLength": 8, "pattern": "^[a-z]", "examples": ["tea"],
            ])
        #expect(fields.at("tags", "maxItems") == 3)
        #expect(fields.at("tags", "description") == "Words to find it by.")
        #expect(fields.at("weight", "minimum") == 0)
        #expect(fields.at("weight", "deprecated") == true)
    }

    @Test func onlyAClosedEnumRefusesOtherValues() {
        #expect(shapes.schema("Level") == ["type": "integer", "enum": [1, 2]])
        #expect(
            blog.schema("Status") == [
                "anyOf": [["type": "string", "enum": ["draft", "published"]], ["type": "string"]],
                "x-restgen-open-enum": true,
            ])
    }

    @Test func unionsNameTheirVariants() {
        #expect(
            blog.schema("Attachment").at("discriminator", "mapping", "video")
                == "#/components/schemas/AttachmentAsVideo")
        #expect(blog.schema("AttachmentAsVideo")["allOf"]?[1]?.at("properties", "kind", "const") == "video")
        #expect(shapes.schema("PartAsCounts")["required"] == ["kind", "total"])
        #expect(shapes.schema("PartAsCounts")["additionalProperties"] == ["type": "integer"])
        #expect(shapes.schema("Either") == ["anyOf": [["type": "integer"], ["$ref": "#/components/schemas/Point"]]])
    }

    @Test func aDerivedNameGivesWayToADeclaredOne() throws {
        let document = try API(yaml: "types: {PostDraft: {enum: [a]}}\nresources: {Post: {fields: {title: string}}}")
            .exported
        #expect(document.schema("PostDraft").keys == ["anyOf", "x-restgen-open-enum"])
        #expect(document.schema("PostDraft2")["required"] == ["title"])
    }

    @Test func aFieldThatIsAlwaysSentIsRequiredInADraft() throws {
        let document = try API(yaml: "resources: {Post: {fields: {note: {type: string?, sendsNull: always}}}}").exported
        #expect(document.schema("PostDraft")["required"] == ["note"])
        #expect(document.schema("PostPatch")["required"] == nil)
    }
}
