import RestGenCommandLine
import RestGenExport
import RestGenSchema

struct ExportCommand: Command {
    private static let json: Option = Option("--json", help: "Write JSON, as is done when FILE ends in .json.")

    let name: String = "export"
    let summary: String = "Describe a schema's API in OpenAPI 3.1."
    let discussion: String = "The document has what the client sends and what the mock answers. It is YAML by default."
    let operands: [Operand] = [.schema]
    let options: [Option] = OutputFile.options + [json, .only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let schema = try LoadedSchema.reporting(arguments)
        guard let api = schema.api else { return .failure }
        let export = OpenAPIExport(api)
        Console.report(export.warnings, in: schema.sources)
        let path = arguments.value(of: OutputFile.output)
        let isJSON = arguments.has(Self.json) || path?.lowercased().hasSuffix(".json") == true
        try OutputFile.write(
            isJSON ? export.document.prettyDescription + "\n" : YAMLWriter.text(of: export.document), as: arguments)
        return .success
    }
}
