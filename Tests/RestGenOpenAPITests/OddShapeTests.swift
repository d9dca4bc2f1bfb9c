import RestGenSchema
import Testing

@Suite struct OddShapeTests {
    @Test(arguments: ["{type: string}", "{oneOf: [{enum: [a]}, {enum: [b]}]}", "{allOf: [{items: {type: integer}}]}"])
    func aFormWithoutFieldsIsJSON(schema: String) throws {
        let document = ImportedDocument(
            """
            paths:
              /a:
                post:
                  operationId: send
                  requestBody: {required: true, content: {application/x-www-form-urlencoded: {schema: \(schema)}}}
                  responses: {204: {description: Done}}
            """)
        #expect(try document.route("send").body?.content == .value(.scalar(.json)))
        #expect(document.messages.contains { $0.contains("a form needs fields") })
    }

    @Test func aStringOfAnyMediaTypeIsText() throws {
        let document = ImportedDocument(
            """
            paths:
              /a:
                get:
                  operationId: read
                  responses: {200: {description: Fine, content: {"*/*": {schema: {type: string}}}}}
            """)
        let result = try #require(try document.route("read").result)
        #expect(result.type == .scalar(.string) && result.isRaw)
    }

    @Test func aBranchForUnlistedTagsKeepsTheDiscriminator() throws {
        let document = ImportedDocument(
            """
            paths: {}
            components:
              schemas:
                Cat: {type: object, required: [kind], properties: {kind: {const: cat}, lives: {type: integer}}}
                Dog: {type: object, required: [kind], properties: {kind: {const: dog}}}
                Pet:
                  discriminator: {propertyName: kind}
                  oneOf:
                    - $ref: "#/components/schemas/Cat"
                    - $ref: "#/components/schemas/Dog"
                    - {type: object, required: [kind], properties: {kind: {not: {enum: [cat, dog]}}}}
            """, version: "openapi: 3.1.0")
        guard case .union(let pet) = try document.api.types.first(where: { $0.name == "Pet" })?.definition else {
            Issue.record("Pet is no union")
            return
        }
        #expect(pet.tag == "kind" && pet.variants.map(\.name) == ["cat", "dog"])
    }
}
