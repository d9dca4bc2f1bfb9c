import RestGenEmit
import RestGenJSON
import RestGenSchema
import RestGenTestSupport
import Testing

/// The type `Holder` of a document, generated, compiled and given JSON to read and write back.
@Suite struct RoundTripTests {
    @Test func allOfJoinsWhatIsRequiredAndNullIsAllowedInEachSpelling() async throws {
        let components = """
            components:
              schemas:
                Base:
                  type: object
                  properties:
                    serial: {type: integer}
                Voucher:
                  type: object
                  required: [code]
                  properties:
                    code: {type: string}
                Holder:
                  allOf:
                    - $ref: "#/components/schemas/Base"
                  required: [serial, quantity, voucher, memo]
                  properties:
                    quantity: {type: integer}
                    voucher:
                      anyOf: [{$ref: "#/components/schemas/Voucher"}, {type: "null"}]
                    memo: {type: [string, "null"]}
            """
        try await check(
            ImportedDocument("paths: {}\n" + components, version: "openapi: 3.1.0"),
            keeps: [
                #"{"serial":1,"quantity":2,"voucher":{"code":"c"},"memo":"m"}"#,
                #"{"serial":1,"quantity":2,"voucher":null,"memo":null}"#,
            ],
            refuses: [
                #"{"quantity":2,"voucher":null,"memo":null}"#: "serial",
                #"{"serial":1,"voucher":null,"memo":null}"#: "quantity",
                #"{"serial":1,"quantity":2,"voucher":{"code":[]},"memo":null}"#: "voucher",
            ])
    }

    @Test func aDiscriminatorAndMapsKeepWhatTheyRead() async throws {
        let components = """
            components:
              schemas:
                Motor:
                  type: object
                  required: [kind, seats]
                  properties: {kind: {type: string}, seats: {type: integer}}
                Cycle:
                  type: object
                  required: [kind, gears]
                  properties: {kind: {type: string}, gears: {type: integer}}
                Ride:
                  oneOf: [{$ref: "#/components/schemas/Motor"}, {$ref: "#/components/schemas/Cycle"}]
                  discriminator:
                    propertyName: kind
                    mapping:
                      van: "#/components/schemas/Motor"
                      cab: "#/components/schemas/Motor"
                      tandem: "#/components/schemas/Cycle"
                Holder:
                  type: object
                  properties:
                    rides: {type: array, items: {$ref: "#/components/schemas/Ride"}}
                    stock: {type: object, additionalProperties: {type: integer}}
                    free: {type: object, additionalProperties: true}
                    note: {type: string, nullable: true}
            """
        try await check(
            ImportedDocument("paths: {}\n" + components, version: "openapi: 3.0.3"),
            keeps: [
                #"{"rides":[{"kind":"van","seats":2},{"kind":"cab","seats":4},{"gears":7,"kind":"tandem"}],"note":null}"#,
                #"{"rides":[{"kind":"sledge","dogs":6}]}"#,
                #"{"stock":{"snake_key":1,"a.b":2,"":3},"free":{"x":[1,"y",{"z":false}]}}"#,
            ],
            refuses: [
                #"{"stock":{"bolts":"several"}}"#: "stock"
            ])
    }

    @Test func aReferenceToNothingIsAWarningAtItsLine() {
        let document = ImportedDocument(
            """
            paths: {}
            components:
              schemas:
                Holder: {properties: {jacket: {$ref: "#/components/schemas/DustJacket"}}}
            """)
        #expect(document.schema?["types"]?["Holder"]?["fields"]?["jacket"]?.text == "json?")
        #expect(document.messages.contains { $0.hasPrefix("6: ") && $0.contains("DustJacket") })
    }

    /// `refuses` gives each text a word of its error.
    private func check(_ document: ImportedDocument, keeps: [String], refuses: KeyValuePairs<String, String>)
        async throws
    {
        let main = """
            import Foundation
            import RestGenRuntime

            for text in CommandLine.arguments.dropFirst() {
                do {
                    print(try Holder(json: Data(text.utf8)).jsonValue())
                } catch {
                    print("error:", error)
                }
            }
            """
        let files = SwiftGenerator.generate(try document.api, options: GeneratorOptions(schemaFileName: "api.yaml"))
            .files
        let compiler = try SwiftCompiler(sources: files.map { ($0.name, $0.text) } + [("main.swift", main)])
        try #require(await compiler.build() == "")
        for text in keeps {
            let written = try JSONValue(parsing: await compiler.run([text]).output)
            #expect(try members(of: written) == members(of: JSONValue(parsing: text)))
        }
        for (text, word) in refuses {
            let output = try await compiler.run([text]).output
            #expect(output.hasPrefix("error:") && output.contains(word))
        }
    }

    /// A null member may be written or left out.
    private func members(of value: JSONValue) throws -> JSONObject {
        JSONObject(try #require(value.object).filter { !$0.value.isNull }.map { ($0.key, $0.value) })
    }
}
