import Foundation
import Testing

struct InputTests {
    @Test(arguments: ["generate", "check", "routes"])
    func everyErrorIsShownAtOnceWithItsLine(command: String) async throws {
        let box = try Sandbox(["shop.yaml": Sandbox.schema + "      a: strng\n      b: Itme\n"])
        let outcome = try await box.run("restgen \(command) shop.yaml")
        #expect(outcome.status == 1 && outcome.output.isEmpty)
        let lines = outcome.errors.split(separator: "\n")
        try #require(lines.count == 6)
        #expect(lines[0].hasPrefix("shop.yaml:6:10: error: ") && lines[3].hasPrefix("shop.yaml:7:10: error: "))
        #expect(lines[1...2] == ["      a: strng", "         ^~~~~"])
        #expect(try box.names(in: ".") == ["shop.yaml"])
    }

    @Test(arguments: [
        ("true", "cannot read 'in.yaml': no such file"),
        ("mkdir in.yaml", "cannot read 'in.yaml': it is a folder"),
        ("ln -s in.yaml in.yaml", "symbolic links"),
        ("dd if=/dev/null of=in.yaml bs=1048576 seek=65 2>/dev/null", "larger than 64 MiB"),
        ("ln -s /dev/zero in.yaml", "larger than 64 MiB"),
        ("printf '%100000s' | tr ' ' '[' >in.yaml", "128"),
        ("echo 'include: [https://example.com/a.yaml]' >in.yaml", "remote"),
        (#"printf '%s' 'include: ["shop.yaml\0x"]' >in.yaml"#, "cannot"),
    ])
    func unusableInputNamesItsCause(setUp: String, cause: String) async throws {
        let box = try Sandbox()
        let outcome = try await box.run("\(setUp); restgen generate in.yaml")
        #expect(outcome.status == 1)
        #expect(outcome.errors.hasPrefix("in.yaml:") && outcome.errors.contains(cause))
        #expect(try !box.names(in: ".").contains("Generated"))
    }

    @Test func anUnreadableSchema() async throws {
        let box = try Sandbox()
        try await box.run("chmod 0 shop.yaml")
        let outcome = try await box.runUnprivileged("check shop.yaml")
        #expect(outcome.status == 1 && outcome.errors.contains("cannot read 'shop.yaml': permission denied"))
    }

    @Test func outputDoesNotDependOnHowOrWhereASchemaIsSaved() async throws {
        let box = try Sandbox()
        try box.write("\u{FEFF}---\n" + Sandbox.schema, to: "bom/shop.yaml")
        try box.write(Sandbox.schema.replacing("\n", with: "\r\n"), to: "crlf/shop.yaml")
        try box.write(Sandbox.schema, to: "utf16/shop.yaml", encoding: .utf16)
        try await box.run("restgen generate shop.yaml")
        for folder in ["bom", "crlf", "utf16"] {
            let outcome = try await box.run("restgen generate \"$PWD/\(folder)/shop.yaml\" --check")
            #expect(outcome.status == 0, "\(folder): \(outcome.output)\(outcome.errors)")
        }
    }

    @Test func aJSONSchemaMayHoldASurrogatePair() async throws {
        let box = try Sandbox(["shop.json": #"{"types": {"A": {"doc": "\ud83d\ude00", "fields": {"a": "int"}}}}"#])
        try await box.run("restgen generate shop.json")
        #expect(try box.read("Generated/ShopModels.swift").contains("/// \u{1F600}"))
    }

    @Test func aSchemaMayComeThroughAPipe() async throws {
        let outcome = try await Sandbox().run("cat shop.yaml | restgen routes /dev/stdin")
        #expect(outcome.output.contains("Item.create"))
    }
}
