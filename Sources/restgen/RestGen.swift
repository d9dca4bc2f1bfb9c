import RestGenCommandLine

/// Picks the command that the first argument names.
@main
enum RestGen {
    private static let version: String = "0.1.0"

    private static var commands: [any Command] {
        [
            GenerateCommand(), CheckCommand(), InitCommand(), ImportCommand(), InferCommand(), ExportCommand(),
            DiffCommand(), VerifyCommand(), RoutesCommand(), ServeCommand(), TemplatesCommand(),
        ]
    }

    static func main() {
        do {
            try run(Array(CommandLine.arguments.dropFirst())).exit()
        } catch let error as UsageError {
            Console.report(.error, "\(error)", followedBy: "See 'restgen --help'.\n")
            ExitStatus.wrongUsage.exit()
        } catch {
            Console.report(.error, "\(error)")
            ExitStatus.failure.exit()
        }
    }

    private static func run(_ words: [String]) throws -> ExitStatus {
        let rest = Array(words.dropFirst())
        switch words.first {
        case nil:
            try Console.errors.write(help)
            return .wrongUsage
        case "--help", "-h", "help":
            try Console.output.write(rest.first.map(command(named:))?.help ?? help)
        case "--version":
            try Console.output.write("restgen \(version)\n")
        case let name?:
            return try command(named: name).main(rest)
        }
        return .success
    }

    private static func command(named name: String) throws -> any Command {
        if let command = commands.first(where: { $0.name == name }) { return command }
        if name.hasPrefix("-") { throw UsageError.unknown("option", name, among: ["--help", "--version"]) }
        if [".yaml", ".yml", ".json"].contains(where: name.hasSuffix) {
            throw UsageError("unknown command '\(name)'; did you mean 'restgen generate \(name)'?")
        }
        throw UsageError.unknown("command", name, among: commands.map(\.name))
    }

    private static var help: String {
        """
        Generate Swift models, routes and a client from a YAML schema of a REST API.

        Usage: restgen COMMAND [arguments]
               restgen COMMAND --help
               restgen --version

        Commands:
        \(TextTable(rows: commands.map { ["  " + $0.name, $0.summary] }))
        Exit status: 0 done, 1 faulty input, output out of date or a break found, 2 wrong usage.

        """
    }
}
