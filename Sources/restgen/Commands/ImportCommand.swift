import RestGenCommandLine
import RestGenOpenAPI
import RestGenSchema

struct ImportCommand: Command {
    let name: String = "import"
    let summary: String = "Write a schema from an OpenAPI document."
    let discussion: String =
        "SCHEMA is OpenAPI 3.0, 3.1 or Swagger 2.0, as YAML or JSON. The result generates the same Swift."
    let operands: [Operand] = [.schema]
    let options: [Option] = OutputFile.options + [.only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let result = try DocumentLoader.Result.reporting(arguments)
        guard result.schema.api != nil else { return .failure }
        guard let schema = result.imported?.schema else {
            Console.report(
                .error, "'\(try arguments.required(.schema))' is a schema already; it has no 'openapi' or 'swagger' key"
            )
            return .failure
        }
        try OutputFile.write(YAMLWriter.text(of: schema), as: arguments)
        return .success
    }
}
