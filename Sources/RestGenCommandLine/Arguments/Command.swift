/// One thing that the command line can do. Its parsing and its help both come from these declarations.
package protocol Command {
    var name: String { get }
    /// One line, for the list of commands.
    var summary: String { get }
    /// Paragraphs for the command's own help.
    var discussion: String { get }
    /// The required ones come first.
    var operands: [Operand] { get }
    var options: [Option] { get }

    /// - Throws: `UsageError` for wrong usage; any other error is printed and counts as faulty input.
    func run(_ arguments: Arguments) throws -> ExitStatus
}

extension Command {
    /// Parses `words`, runs, and reports whatever goes wrong.
    package func main(_ words: [String]) -> ExitStatus {
        do {
            let arguments = try Arguments(words, operands: operands, options: options + [.help])
            guard !arguments.has(.help) else {
                try Console.output.write(help)
                return .success
            }
            return try run(arguments)
        } catch let error as UsageError {
            Console.report(.error, "\(error)", followedBy: "\(usage)\nSee 'restgen \(name) --help'.\n")
            return .wrongUsage
        } catch {
            Console.report(.error, "\(error)")
            return .failure
        }
    }

    package var help: String {
        let rows = (options + [.help]).map { ["  " + $0.synopsis, $0.help] }
        return "\(summary)\n\n\(usage)\n\n\(discussion)\n\nOptions:\n\(TextTable(rows: rows))"
    }

    private var usage: String {
        let words = operands.map(\.synopsis) + (options.isEmpty ? [] : ["[options]"])
        return "Usage: restgen \(name) " + words.joined(separator: " ")
    }
}
