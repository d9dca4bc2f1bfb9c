import Foundation
import Testing

struct UsageTests {
    @Test(arguments: [
        "generate", "check", "init", "routes", "serve", "import", "export", "infer", "templates", "diff", "verify",
    ])
    func eachCommandHasHelpAndIsDocumented(command: String) async throws {
        let box = try Sandbox([:])
        let help = try await box.run("restgen \(command) --help")
        #expect(help.status == 0 && help.errors.isEmpty)
        #expect(help.output.contains("Usage: restgen \(command) "))
        #expect(try await box.run("restgen help \(command)").output == help.output)
        #expect(try await box.run("restgen --help").output.contains("\n  \(command) "))
        #expect(try box.names(in: ".").isEmpty)

        let page = try String(contentsOf: Sandbox.project.appending(path: "docs/command-line.md"), encoding: .utf8)
        #expect(page.contains("restgen \(command)"))
        for option in help.output.matches(of: /--[a-z-]+/) { #expect(page.contains(option.output)) }
    }

    @Test func version() async throws {
        let outcome = try await Sandbox().run("restgen --version")
        #expect(outcome.status == 0)
        #expect(outcome.output.wholeMatch(of: /restgen \d+\.\d+\.\d+\n/) != nil)
    }

    @Test(arguments: [
        ("", "Usage: restgen COMMAND"),
        ("genrate shop.yaml", "unknown command 'genrate'; did you mean 'generate'?"),
        ("shop.yaml", "did you mean 'restgen generate shop.yaml'?"),
        ("--verison", "did you mean '--version'?"),
        ("help nonsense", "unknown command 'nonsense'"),
        ("generate", "missing SCHEMA"),
        ("generate ''", "SCHEMA is empty"),
        ("generate shop.yaml other.yaml", "unexpected argument 'other.yaml'"),
        ("generate shop.yaml --chekc", "unknown option '--chekc'; did you mean '--check'?"),
        ("generate shop.yaml -o", "'-o' needs a value"),
        ("generate shop.yaml -o ''", "'-o' needs a value"),
        ("generate shop.yaml -o --check", "'-o' needs a value"),
        ("generate shop.yaml -o a --output=b", "'--output' is given twice"),
        ("generate shop.yaml --check=yes", "'--check' takes no value"),
        ("generate shop.yaml --file-stem ../Up", "with no '/'"),
        ("serve shop.yaml --port 65536", "'--port' takes a number from 0 to 65535, not '65536'"),
        ("serve shop.yaml --port 0 --latency 300..100", "'--latency' takes milliseconds"),
        ("serve shop.yaml --port 0 --latency 1..", "'--latency' takes milliseconds"),
        ("serve shop.yaml --port 0 --seed x", "'--seed' takes a whole number"),
        ("serve shop.yaml --port 0 --cors '*'", "'*' is not an origin"),
        ("init api.json", "must name a YAML file"),
        ("templates Modles", "unknown template 'Modles'; did you mean 'Models'?"),
    ])
    func wrongUsageExitsWithTwo(arguments: String, message: String) async throws {
        let box = try Sandbox()
        let outcome = try await box.run("restgen \(arguments)")
        #expect(outcome.status == 2 && outcome.output.isEmpty)
        #expect(outcome.errors.contains(message))
        #expect(try box.names(in: ".") == ["shop.yaml"])
    }

    @Test func optionsComeInAnyOrderAndSpelling() async throws {
        let box = try Sandbox(["-shop.yaml": Sandbox.schema])
        let outcome = try await box.run("restgen generate --output='a b/c=d' -q -- -shop.yaml")
        #expect(outcome.status == 0 && outcome.output.isEmpty)
        #expect(try box.names(in: "a b/c=d") == Sandbox.generatedNames)
    }

    @Test(arguments: [("", true), ("NO_COLOR=", true), ("NO_COLOR=1", false), ("TERM=dumb", false)])
    func colorOnATerminal(environment: String, isColored: Bool) async throws {
        var (near, far): (Int32, Int32) = (0, 0)
        try #require(openpty(&near, &far, nil, nil, nil) == 0)
        let screen = FileHandle(fileDescriptor: near, closeOnDealloc: true)
        let terminal = FileHandle(fileDescriptor: far, closeOnDealloc: true)
        let box = try Sandbox(["bad.yaml": "types: {A: Nope}\n"])
        try await box.run("\(environment) restgen check bad.yaml; echo end >&2", terminal: terminal)
        var shown = ""
        while !shown.contains("end\r\n") { shown += String(decoding: screen.availableData, as: UTF8.self) }
        try terminal.close()
        #expect(shown.contains("Nope"))
        #expect(shown.contains("\u{1B}[") == isColored)
    }

    @Test func noColorInAFile() async throws {
        let outcome = try await Sandbox(["bad.yaml": "types: {A: Nope}\n"]).run("restgen check bad.yaml")
        #expect(outcome.errors.hasPrefix("bad.yaml:1:12: error: "))
        #expect(!outcome.errors.contains("\u{1B}"))
    }

    @Test(.enabled(if: FileManager.default.fileExists(atPath: "/dev/full")))
    func outputThatIsLostIsAFailure() async throws {
        let outcome = try await Sandbox().run("restgen routes shop.yaml >/dev/full")
        #expect(outcome.status == 1)
        #expect(outcome.errors.contains("no space left"))
    }
}
