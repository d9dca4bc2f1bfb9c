import Foundation
import Testing

struct CommandTests {
    @Test func initWritesASchemaThatGeneratesAndNeverOverwrites() async throws {
        let box = try Sandbox([:])
        let first = try await box.run("restgen init && restgen check restgen.yaml && restgen generate restgen.yaml")
        #expect(first.status == 0)
        #expect(first.errors == "")
        #expect(try box.names().contains("NotesModels.swift"))

        try box.write("mine", to: "restgen.yaml")
        let second = try await box.run("restgen init")
        #expect(second.status == 1 && second.errors.contains("'restgen.yaml' already exists"))
        #expect(try box.read("restgen.yaml") == "mine")
        try await box.run("restgen init Sources/App/notes.restgen.yaml")
        #expect(try box.names(in: "Sources/App") == ["notes.restgen.yaml"])
    }

    @Test func checkNotesRenamingsAndWritesNothing() async throws {
        let box = try Sandbox(["shop.yaml": "types:\n  Task: {fields: {title: string}}\n"])
        let outcome = try await box.run("restgen check shop.yaml")
        #expect(outcome.status == 0 && outcome.output.isEmpty)
        #expect(outcome.errors.hasPrefix("shop.yaml:2:3: note: ") && outcome.errors.contains("ShopTask"))
        #expect(try box.names(in: ".") == ["shop.yaml"])
    }

    @Test func routesAreATable() async throws {
        let extra = "routes:\n  ping: {route: GET /ping, returns: string, auth: bearer}\n"
        let outcome = try await Sandbox(["shop.yaml": Sandbox.schema + extra]).run("restgen routes shop.yaml")
        #expect(
            outcome.output == """
                METHOD  PATH         ROUTE        BODY        RETURNS     AUTH
                GET     /items       Item.list    -           list<Item>  -
                GET     /items/{id}  Item.get     -           Item        -
                POST    /items       Item.create  Item.Draft  Item        -
                PATCH   /items/{id}  Item.update  Item.Patch  Item        -
                DELETE  /items/{id}  Item.delete  -           -           -
                GET     /ping        ping         -           string      bearer

                """)
    }

    @Test func templatesAreThoseOfTheRepository() async throws {
        let box = try Sandbox()
        let folder = Sandbox.project.appending(path: "Templates")
        let files = try FileManager.default.contentsOfDirectory(atPath: folder.path).filter {
            $0.hasSuffix(".mustache")
        }
        let listed = try await box.run("restgen templates").output.split(separator: "\n").map { "\($0).mustache" }
        #expect(listed.sorted() == files.sorted())
        let models = try String(contentsOf: folder.appending(path: "Models.mustache"), encoding: .utf8)
        #expect(try await box.run("restgen templates Models").output == models)
    }

    @Test func copiedTemplatesGiveTheSameOutputAndAreNeverOverwritten() async throws {
        let box = try Sandbox()
        let outcome = try await box.run(
            "restgen templates -o T && restgen generate shop.yaml && restgen generate shop.yaml --templates T --check")
        #expect(outcome.status == 0)
        #expect(outcome.errors == "")

        try box.write("mine", to: "Mine/Routes.mustache")
        let refused = try await box.run("restgen templates -o Mine")
        #expect(refused.status == 1 && refused.errors.contains("'Mine/Routes.mustache' already exists"))
        #expect(try box.contents(of: "Mine") == ["Routes.mustache": "mine"])
    }

    @Test func oneTemplateIsOverriddenHoweverItWasSaved() async throws {
        let box = try Sandbox()
        try box.write("\u{FEFF}// one\r\n{{> mine}}\r\n", to: "T/Recipes.mustache")
        try box.write("// two\n", to: "T/mine.mustache", encoding: .utf16)
        try await box.run("restgen generate shop.yaml -o Plain")
        #expect(try await box.run("restgen generate shop.yaml --templates T").errors == "")
        #expect(try box.read("Generated/ShopRecipes.swift").hasSuffix("\n// one\n// two\n"))
        #expect(try box.read("Generated/ShopModels.swift") == box.read("Plain/ShopModels.swift"))
    }

    @Test func aFaultyTemplateIsShownAtItsPlace() async throws {
        let box = try Sandbox(["shop.yaml": Sandbox.schema, "T/Routes.mustache": "\n// {{nonsense}}\n"])
        let outcome = try await box.run("restgen generate shop.yaml --templates T")
        #expect(outcome.status == 1)
        #expect(outcome.errors.hasPrefix("T/Routes.mustache:2:4: error: unknown variable 'nonsense'"))
        #expect(outcome.errors.contains("\n// {{nonsense}}\n   ^"))
        #expect(try box.names(in: ".") == ["T", "shop.yaml"])
    }

    @Test func aTemplateFolderThatChangesNothingIsReported() async throws {
        let box = try Sandbox(["shop.yaml": Sandbox.schema, "T/Modles.mustache": "x", "Empty/notes.txt": ""])
        let mistyped = try await box.run("restgen generate shop.yaml --templates T")
        #expect(
            mistyped.errors.contains("warning: 'Modles' replaces no built-in") && mistyped.errors.contains("'Models'?"))
        let empty = try await box.run("restgen generate shop.yaml --templates Empty")
        #expect(empty.status == 1 && empty.errors.contains("'Empty' has no .mustache files"))
        let missing = try await box.run("restgen generate shop.yaml --templates Gone")
        #expect(missing.status == 1 && missing.errors.contains("'Gone': no such file"))
    }

    @Test func theBinaryGeneratesAloneInAnotherFolder() async throws {
        let box = try Sandbox()
        let outcome = try await box.run(
            "restgen generate shop.yaml && mkdir bin && cp \"$(command -v restgen)\" bin/ && "
                + "env -i bin/restgen generate shop.yaml -o Alone")
        #expect(outcome.status == 0)
        #expect(try box.contents(of: "Alone") == box.contents())
    }

    @Test func theCheckedInExampleIsCurrent() async throws {
        let outcome = try await Sandbox().run(
            #"cd "$1" && restgen generate Schemas/blog.yaml -o Examples/CheckedIn/Sources/BlogDemo/Generated --check"#,
            arguments: [Sandbox.project.path])
        #expect(outcome.status == 0, "run 'make examples'\n\(outcome.output)\(outcome.errors)")
    }
}
