import RestGenCommandLine
import RestGenEmit

struct TemplatesCommand: Command {
    private static let template: Operand = Operand("NAME", isRequired: false)
    private static let output: Option = Option(
        "--output", short: "-o", valueName: "DIR", help: "Copy the template, or all of them, into DIR.")

    let name: String = "templates"
    let summary: String = "List, print or copy the built-in templates."
    let discussion: String = """
        Lists their names, or prints the one called NAME. Copying never overwrites a file.
        Edit a copy, then pass its folder to 'restgen generate --templates'.
        """
    let operands: [Operand] = [template]
    let options: [Option] = [output]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        var templates = SwiftGenerator.builtInTemplates
        let wanted = arguments.value(of: Self.template)
        if let wanted {
            let names = templates.map(\.name)
            templates.removeAll { wanted != $0.name && wanted != $0.name + TemplateFolder.fileExtension }
            guard !templates.isEmpty else { throw UsageError.unknown("template", wanted, among: names) }
        }
        if let folder = arguments.value(of: Self.output).map(Folder.init) {
            let files = templates.map { (name: $0.name + TemplateFolder.fileExtension, text: $0.text) }
            try folder.add(files)
            try Console.output.write(files.map { "Wrote \(folder.path(of: $0.name))\n" }.joined())
        } else {
            try Console.output.write(templates.map { wanted == nil ? $0.name + "\n" : $0.text }.joined())
        }
        return .success
    }
}
