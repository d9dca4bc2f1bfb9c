import RestGenOpenAPI
import RestGenSchema

extension Option {
    /// Every command that takes a schema has this, for when it is given an OpenAPI document.
    package static let only: Option = Option(
        "--only", valueName: "NAMES", repeats: true,
        help: "Of an OpenAPI document, keep these tags, resources or operations, separated by commas.")
}

extension LoadedSchema {
    /// Loads the schema or OpenAPI document that a command was given, and prints its diagnostics.
    package static func reporting(_ arguments: Arguments, isQuiet: Bool = false) throws -> LoadedSchema {
        try DocumentLoader.Result.reporting(arguments, isQuiet: isQuiet).schema
    }
}

extension DocumentLoader.Result {
    /// Unless quiet, it also prints the summary of an import.
    package static func reporting(_ arguments: Arguments, of operand: Operand = .schema, isQuiet: Bool = false) throws
        -> DocumentLoader.Result
    {
        let names = arguments.values(of: .only).flatMap { $0.split(separator: ",") }.map {
            String($0.drop { $0 == " " })
        }
        if arguments.has(.only), names.isEmpty { throw UsageError("'--only' needs a tag, a resource or an operation") }
        let result = DocumentLoader.load(path: try arguments.required(operand), options: ImportOptions(only: names)) {
            try Platform.contents(of: $0, limit: Limits.inputBytes)
        }
        Console.report(result.schema.diagnostics, in: result.schema.sources)
        if !isQuiet, result.schema.api != nil, let summary = result.imported?.summary {
            Console.report(.note, "imported \(summary)")
        }
        return result
    }
}
