import RestGenCommandLine
import RestGenEmit
import RestGenOpenAPI
import RestGenSchema

struct CheckCommand: Command {
    let name: String = "check"
    let summary: String = "Report a schema's faults, and write nothing."
    let discussion: String =
        "Also notes each name that had to change to be valid Swift. Warnings and notes do not fail."
    let operands: [Operand] = [.schema]
    let options: [Option] = [.only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let result = try DocumentLoader.Result.reporting(arguments)
        let schema = result.schema
        guard let api = schema.api else { return .failure }
        // With no excerpt, since there may be many.
        Console.report(result.imported?.summary.relations ?? [], in: [])
        let diagnostics = (result.imported?.summary.notes(for: api) ?? []) + SwiftGenerator.notes(for: api)
        Console.report(diagnostics, in: schema.sources)
        return diagnostics.contains { $0.severity == .error } ? .failure : .success
    }
}
