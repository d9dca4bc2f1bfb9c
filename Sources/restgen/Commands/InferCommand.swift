import RestGenCommandLine
import RestGenInfer
import RestGenSchema

struct InferCommand: Command {
    private static let sample: Operand = Operand("SAMPLE", repeats: true)
    private static let subject: Option = Option(
        "--name", valueName: "NAME", help: "Name the resource that the replies show, or a database's API.")

    let name: String = "infer"
    let summary: String = "Draft a schema from sample replies or a db.json."
    let discussion: String = """
        A SAMPLE is a JSON or JSON Lines file, or - for standard input. It holds a record, a list,
        a page, or a json-server database; or it is a HAR file of recorded traffic. Samples of one
        resource add up.
        """
    let operands: [Operand] = [sample]
    let options: [Option] = [subject] + OutputFile.options

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let schema: InferredSchema
        do {
            let samples = try arguments.values(of: Self.sample).flatMap { path in
                let contents = try InputFile.bytes(at: path == "-" ? "/dev/stdin" : path, limit: Limits.inputBytes)
                return try Sample(
                    path: path == "-" ? "<stdin>" : path,
                    contents: path.lowercased().hasSuffix(".har") ? HARFile.mended(contents) : contents
                ).unpacked()
            }
            schema = try InferredSchema(samples: samples, name: arguments.value(of: Self.subject))
        } catch let fault as Diagnostic {
            // With no excerpt, since a sample may hold private data.
            Console.report([fault], in: [])
            return .failure
        }
        Console.report(schema.warnings + schema.relations, in: [])
        try OutputFile.write(schema.text, as: arguments)
        if let path = arguments.value(of: OutputFile.output), path != "-" {
            let counts = [(schema.resourceCount, "resource"), (schema.relations.count, "relation")]
                .map { "\($0) \($1)\($0 == 1 ? "" : "s")" }
            try Console.output.write("Wrote \(path): \(counts.joined(separator: ", "))\n")
        }
        return .success
    }
}
