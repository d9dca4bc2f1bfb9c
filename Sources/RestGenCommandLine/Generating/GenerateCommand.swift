import RestGenEmit
import RestGenSchema

/// `restgen generate`, which is also all that the plugins' tool does.
package struct GenerateCommand: Command {
    private static let output: Option = Option(
        "--output", short: "-o", valueName: "DIR", help: "Where to write. The default is Generated.")
    private static let check: Option = Option(
        "--check", help: "Write nothing; print a diff and exit with 1 if DIR is out of date.")
    private static let templates: Option = Option(
        "--templates", valueName: "DIR", help: "Use the .mustache files in DIR in place of the built-in ones.")
    private static let fileStem: Option = Option(
        "--file-stem", valueName: "NAME", help: "Start the files' names with NAME, not with the API's name.")
    private static let split: Option = Option(
        "--split", valueName: "N", help: "Write N files each of models, routes and fixtures, whatever their size.")
    private static let noFixtures: Option = Option(
        "--no-fixtures", help: "Leave out the file of fixtures and the mock's blueprint.")
    private static let inputList: Option = Option(
        "--input-list", valueName: "FILE", help: "For build systems: write FILE anew if it lacks a file that was read.")
    private static let quiet: Option = Option("--quiet", short: "-q", help: "Do not list the files that changed.")

    package let name: String = "generate"
    package let summary: String = "Write Swift models, routes and a client for a schema."
    package let discussion: String = """
        Only files whose bytes change are replaced, and a faulty schema changes nothing.
        A file that restgen did not write is never overwritten or removed.
        """
    package let operands: [Operand] = [.schema]
    package let options: [Option] = [output, check, templates, fileStem, split, noFixtures, inputList, .only, quiet]

    package init() {}

    package func run(_ arguments: Arguments) throws -> ExitStatus {
        guard let files = try generate(arguments) else { return .failure }
        let folder = Folder(arguments.value(of: Self.output) ?? "Generated")
        let plan = try OutputPlan(files: files, folder: folder)
        for refusal in plan.refusals { Console.report(.error, refusal) }
        guard plan.refusals.isEmpty else { return .failure }
        for warning in plan.warnings { Console.report(.warning, warning) }

        if !arguments.has(Self.check) {
            try folder.apply(plan.changes)
        } else if !plan.changes.isEmpty {
            try Console.output.write(plan.changes.map { UnifiedDiff($0).text(for: .output) }.joined())
            Console.report(.error, "'\(folder.path)' is out of date; run this without --check to update it")
            return .failure
        }
        if !arguments.has(Self.quiet) {
            let lines = plan.changes.map { "\($0.new == nil ? "Removed" : "Wrote") \($0.path)\n" }
            try Console.output.write(lines.isEmpty ? "\(folder.path) is up to date\n" : lines.joined())
        }
        return .success
    }

    /// The files' texts, or nil after reporting why there are none.
    private func generate(_ arguments: Arguments) throws -> [GeneratedFile]? {
        let path = try arguments.required(.schema)
        let stem = arguments.value(of: Self.fileStem)
        if let stem, stem.hasPrefix(".") || stem.utf8.contains(UInt8(ascii: "/")) {
            throw UsageError("'--file-stem' takes the start of a file's name, with no '/' and no leading '.'")
        }
        let counts = 1...GeneratorOptions.mostFiles
        let count = try arguments.value(of: Self.split, as: "a number from 1 to \(counts.upperBound)") { text in
            Int(text).flatMap { counts.contains($0) ? $0 : nil }
        }
        let schema = try LoadedSchema.reporting(arguments, isQuiet: arguments.has(Self.quiet))
        let inputList = arguments.value(of: Self.inputList).map(InputList.init)
        // A build names the folder as soon as it exists, so that a first template is not missed.
        let overrides =
            try arguments.value(of: Self.templates).map { try TemplateFolder(path: $0, mayBeEmpty: inputList != nil) }
            ?? TemplateFolder()
        guard let api = schema.api else { return nil }
        try inputList?.renew(ifLacking: schema.inputs + overrides.sources.map(\.path))

        var options = GeneratorOptions(
            schemaFileName: Folder.splitting(path).name, fileStem: stem, templates: overrides.templates)
        options.includesFixtures = !arguments.has(Self.noFixtures)
        options.fileCount = count
        let output = SwiftGenerator.generate(api, options: options)
        Console.report(overrides.unused + output.diagnostics, in: schema.sources + overrides.sources)
        return output.diagnostics.contains { $0.severity == .error } ? nil : output.files
    }
}
