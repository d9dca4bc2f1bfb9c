import RestGenCommandLine
import RestGenDiff
import RestGenOpenAPI
import RestGenSchema

struct DiffCommand: Command {
    private static let versions: [Operand] = [Operand("OLD"), Operand("NEW")]
    private static let format: Option = Option(
        "--format", valueName: "FORMAT", help: "Write text (the default), markdown or json.")

    let name: String = "diff"
    let summary: String = "Say whether a change to an API breaks the apps that have shipped."
    let discussion: String = """
        OLD and NEW are schemas or OpenAPI documents. The exit status is 1 if an app built from OLD
        can fail on a server of NEW.
        """
    let operands: [Operand] = versions
    let options: [Option] = [format, .only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let format = try arguments.value(of: Self.format, as: "text, markdown or json") {
            ["text", "markdown", "json"].contains($0) ? $0 : nil
        }
        let schemas = try Self.versions.map {
            try DocumentLoader.Result.reporting(arguments, of: $0, isQuiet: true).schema
        }
        guard let old = schemas[0].api, let new = schemas[1].api else { return .failure }
        let diff = APIDiff(old: old, new: new)
        try Console.output.write(
            format == "json" ? diff.json.prettyDescription + "\n" : format == "markdown" ? diff.markdown : diff.text)
        return diff.isBreaking ? .failure : .success
    }
}
