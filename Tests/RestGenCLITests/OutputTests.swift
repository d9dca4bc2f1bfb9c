import Foundation
import Testing

struct OutputTests {
    private let box: Sandbox
    private let generate: String = "restgen generate shop.yaml"
    private let extended: String = Sandbox.schema + "      price: int\n"

    init() throws {
        box = try Sandbox()
    }

    @Test func leavingOutTheFixturesRemovesTheirFile() async throws {
        try await box.run(generate)
        #expect(try await box.run(generate + " --no-fixtures").output == "Removed Generated/ShopFixtures.swift\n")
        #expect(try box.names() == Sandbox.generatedNames.filter { $0 != "ShopFixtures.swift" })
    }

    @Test func filesOfAnEarlierSplitAreRemoved() async throws {
        try await box.run(generate + " --split 12")
        #expect(try box.names().count == 37)
        try box.write("// mine", to: "Generated/ShopModels13.swift")
        #expect(try await box.run(generate).output.contains("Removed Generated/ShopRoutes12.swift\n"))
        #expect(try box.names() == (Sandbox.generatedNames + ["ShopModels13.swift"]).sorted())
    }

    @Test(arguments: ["0", "65", "two"])
    func aNumberOfFilesOutOfRangeIsRefused(count: String) async throws {
        let outcome = try await box.run(generate + " --split " + count)
        #expect(outcome.status == 2 && outcome.errors.contains("'--split' takes a number from 1 to 64, not '\(count)'"))
    }

    @Test func onlyChangedFilesAreReplaced() async throws {
        try await box.run(generate)
        #expect(try box.names() == Sandbox.generatedNames)
        try await box.run("ln Generated/ShopModels.swift open-elsewhere")
        let before = try box.contents()
        let inodes = { try Sandbox.generatedNames.map { try box.inode("Generated/\($0)") } }
        let first = try inodes()
        #expect(try await box.run(generate).output == "Generated is up to date\n")
        #expect(try inodes() == first)

        try box.write(extended, to: "shop.yaml")
        #expect(try await box.run(generate).output.contains("Wrote Generated/ShopModels.swift\n"))
        let after = try box.contents()
        #expect(try zip(first, inodes()).map(==) == Sandbox.generatedNames.map { before[$0] == after[$0] })
        // A reader of the old file still sees all of it: the new one was moved into place, not written over it.
        #expect(try box.read("open-elsewhere") == before["ShopModels.swift"])
    }

    @Test func aFaultySchemaLeavesEarlierOutput() async throws {
        try await box.run(generate)
        let before = try box.contents()
        try box.write(extended + "      bad: Nope\n", to: "shop.yaml")
        #expect(try await box.run(generate).status == 1)
        #expect(try box.contents() == before)
    }

    @Test func checkWritesNothingAndPrintsADiffThatApplies() async throws {
        #expect(try await box.run("\(generate) --check").status == 1)
        #expect(try box.names(in: ".") == ["shop.yaml"])
        try await box.run(
            "\(generate) && cd Generated && rm ShopRoutes.swift && cp ShopModels.swift OldModels.swift && "
                + "printf '// edited' >>ShopRecipes.swift")
        try box.write(extended, to: "shop.yaml")
        let before = try box.contents()

        let drift = try await box.run("\(generate) --check")
        #expect(drift.status == 1 && drift.errors.contains("'Generated' is out of date"))
        #expect(drift.output.contains("\n+    public var price: Int\n"))
        #expect(try box.contents() == before)
        try box.write(drift.output, to: "drift.diff")
        let patched = try await box.run("git apply -p0 drift.diff && \(generate) --check")
        #expect(patched.status == 0, "\(patched.errors)")
    }

    @Test(arguments: ["echo mine >", "touch", "mkdir", "mkfifo", "ln -s ../shop.yaml", "ln -s nowhere"])
    func whatRestgenDidNotWriteIsNeverOverwritten(making: String) async throws {
        try await box.run("mkdir Generated && \(making) Generated/ShopRoutes.swift")
        let inode = try box.inode("Generated/ShopRoutes.swift")
        let outcome = try await box.run(generate)
        #expect(outcome.status == 1)
        #expect(outcome.errors.contains("'Generated/ShopRoutes.swift' was not written by restgen"))
        #expect(try box.names() == ["ShopRoutes.swift"])
        #expect(try box.inode("Generated/ShopRoutes.swift") == inode)
    }

    @Test func staleFilesGoAndTheUsersStay() async throws {
        try await box.run(
            "\(generate) --file-stem Old && cd Generated && echo mine >MyModels.swift && cp OldModels.swift Copy.swift")
        #expect(try await box.run(generate).output.contains("Removed Generated/OldModels.swift\n"))
        #expect(try box.names() == ["Copy.swift", "MyModels.swift"] + Sandbox.generatedNames)
    }

    @Test(arguments: ["Store", "SHOP"])
    func renamingTheAPIRemovesItsOldFiles(name: String) async throws {
        try await box.run(generate)
        try box.write(Sandbox.schema.replacing("Shop", with: name), to: "shop.yaml")
        #expect(try await box.run(generate).errors == "")
        #expect(try box.names() == Sandbox.generatedNames.map { $0.replacing("Shop", with: name) })
    }

    @Test(arguments: ["mail.yaml", "other/shop.yaml"])
    func twoSchemasShareAFolder(second: String) async throws {
        try box.write(Sandbox.schema.replacing("name: Shop", with: "name: Mail, prefix: Mail"), to: second)
        let outcome = try await box.run("\(generate) && restgen generate \(second) && \(generate) --check")
        #expect(outcome.status == 0)
        #expect(try box.names().count == 2 * Sandbox.generatedNames.count)
    }

    @Test func takingOverAnotherSchemasFilesIsReported() async throws {
        let outcome = try await box.run("\(generate) && mv shop.yaml api.yaml && restgen generate api.yaml")
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains("warning: 'Generated/ShopModels.swift' came from 'shop.yaml'"))
    }

    @Test func aRenamedSchemaLeavesNoneOfItsSplitFilesBehind() async throws {
        try await box.run("\(generate) --split 4 && mv shop.yaml api.yaml && restgen generate api.yaml")
        #expect(try box.names() == Sandbox.generatedNames)
    }

    @Test func namesThatDifferOnlyInCaseAreRefused() async throws {
        try box.write(Sandbox.schema.replacing("Shop", with: "ShoP"), to: "twin.yaml")
        let outcome = try await box.run("\(generate) && restgen generate twin.yaml")
        #expect(outcome.status == 1 && outcome.errors.contains("differ only in letter case"))
        #expect(try box.names() == Sandbox.generatedNames)
    }

    @Test func aWriteThatFailsPartWayChangesNothing() async throws {
        try await box.run(generate)
        let before = try box.contents()
        try box.write("// small\n", to: "T/Models.mustache")
        try box.write(String(repeating: "// large\n", count: 5000), to: "T/Routes.mustache")
        let outcome = try await box.run("ulimit -f 16; \(generate) --templates T")
        #expect(outcome.status == 1)
        #expect(outcome.errors.contains("cannot write 'Generated/ShopRoutes.swift': file too large"))
        #expect(try box.contents() == before)
    }

    @Test func aMoveThatFailsPartWayIsUndone() async throws {
        try await box.run(generate)
        let before = try box.contents()
        // With this stem, the names of the first files just fit in 255 bytes and that of the recipes does not.
        let failing = "\(generate) --file-stem \(String(repeating: "a", count: 255 - "Models.swift".count))"
        let outcome = try await box.run(failing)
        #expect(outcome.status == 1 && outcome.errors.contains("Recipes.swift': file name too long"))
        #expect(try box.contents() == before)
        #expect(try await box.run("\(failing) -o New/Deep").status == 1)
        #expect(try box.names(in: ".") == ["Generated", "shop.yaml"])
    }

    @Test func onlyTheOutputFolderNeedsToBeWritable() async throws {
        try await box.run("mkdir Generated && chmod 777 Generated && chmod 555 .")
        let allowed = try await box.runUnprivileged("generate shop.yaml")
        let refused = try await box.runUnprivileged("generate shop.yaml -o Elsewhere")
        try await box.run("chmod 755 .")
        #expect(allowed.status == 0)
        #expect(try box.names() == Sandbox.generatedNames)
        #expect(refused.status == 1 && refused.errors.contains("'Elsewhere': permission denied"))
    }

    @Test func anOutputFolderThatIsAFile() async throws {
        let outcome = try await box.run("\(generate) -o shop.yaml")
        #expect(outcome.status == 1 && outcome.errors.contains("'shop.yaml': not a directory"))
        #expect(try box.read("shop.yaml") == Sandbox.schema)
    }

    @Test func anAPIsNameCannotLeadOutOfTheFolder() async throws {
        try box.write(Sandbox.schema.replacing("Shop", with: "../Shop"), to: "shop.yaml")
        #expect(try await box.run("\(generate) && \(generate) --check").status == 0)
        #expect(try box.names(in: ".") == ["Generated", "shop.yaml"])
    }
}
