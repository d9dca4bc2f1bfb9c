import Testing

struct InferTests {
    @Test func addsUpFilesAndStandardInput() async throws {
        let box = try Sandbox(["one.json": #"{"id": 1}"#, "two.json": #"{"id": 2, "title": "A"}"#])
        let outcome = try await box.run("cat two.json | restgen infer one.json - --name Post")
        #expect(outcome.status == 0)
        #expect(outcome.output.contains("  Post:\n") && outcome.output.contains("title: string?\n"))
    }

    @Test func replacesAnEditedFileOnlyByForce() async throws {
        let box = try Sandbox(["posts.json": #"[{"id": 1}]"#])
        let command = "restgen infer posts.json -o api/a.yaml"
        #expect(try await box.run(command).output == "Wrote api/a.yaml: 1 resource, 0 relations\n")
        #expect(try await box.run("\(command) && restgen check api/a.yaml").status == 0)
        let written = try box.read("api/a.yaml")
        try box.write(written + "# mine\n", to: "api/a.yaml")
        let refusal = try await box.run(command)
        #expect(refusal.status == 1 && refusal.errors.contains("--force"))
        #expect(try box.read("api/a.yaml") == written + "# mine\n")
        try await box.run("\(command) --force")
        #expect(try box.read("api/a.yaml") == written)
    }

    @Test func pointsAnOpenAPIDocumentToImport() async throws {
        let outcome = try await Sandbox(["api.json": #"{"openapi": "3.1.0", "info": {}}"#]).run(
            "restgen infer api.json")
        #expect(outcome.status == 1 && outcome.errors.contains("use 'restgen import'"))
    }

    @Test func writesNothingAfterMalformedJSON() async throws {
        let box = try Sandbox(["a.json": "[\n{]"])
        let outcome = try await box.run("restgen infer a.json -o a.yaml")
        #expect(outcome.status == 1 && outcome.errors.hasPrefix("a.json:2:2: error: invalid JSON"))
        #expect(try box.names(in: ".") == ["a.json"])
    }
}
