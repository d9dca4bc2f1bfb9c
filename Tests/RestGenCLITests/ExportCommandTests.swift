import Testing

struct ExportCommandTests {
    @Test func writesYAMLUnlessAskedForJSON() async throws {
        let sandbox = try Sandbox()
        let yaml = try await sandbox.run("restgen export shop.yaml").output
        let json = try await sandbox.run("restgen export shop.yaml --json").output
        #expect(yaml.hasPrefix("openapi: "))
        #expect(json.hasPrefix("{\n  \"openapi\": \"3.1.0\""))
        try await sandbox.run("restgen export shop.yaml -o api.yaml && restgen export shop.yaml -o api.json")
        #expect(try [sandbox.read("api.yaml"), sandbox.read("api.json")] == [yaml, json])
    }

    @Test func leavesOtherFilesAndFaultySchemasAlone() async throws {
        let sandbox = try Sandbox(["shop.yaml": Sandbox.schema, "bad.yaml": "types: {A: Nothing}"])
        #expect(try await sandbox.run("restgen export shop.yaml -o shop.yaml").status == 1)
        #expect(try await sandbox.run("restgen export bad.yaml -o api.yaml").status == 1)
        #expect(try sandbox.read("shop.yaml") == Sandbox.schema)
        #expect(try sandbox.names(in: ".") == ["bad.yaml", "shop.yaml"])
    }
}
