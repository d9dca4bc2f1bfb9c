import RestGenCommandLine

struct InitCommand: Command {
    private static let file: Operand = Operand("FILE", isRequired: false)

    private static let starter: String = """
        # Describe your API here. `restgen routes` lists what this gives, and `restgen generate` writes the Swift.
        api:
          name: Notes                      # gives NotesClient
          baseURL: https://example.com/v1
          style: plain                     # or rails, or django
          # auth: bearer

        resources:
          # A resource gets an `id`, and routes to list, get, create, update and delete.
          Folder:
            fields:
              name: string
            hasMany:
              notes: Note

          Note:
            doc: Something to remember.
            fields:
              title: string
              body: string?                # optional
              done: {type: bool, default: false}
              createdAt: {type: datetime, readOnly: true}
            belongsTo:
              folder: Folder
            filters: [done]

        """

    let name: String = "init"
    let summary: String = "Write a starter schema."
    let discussion: String = """
        FILE is restgen.yaml by default, a name that the build plugin looks for.
        A file that exists is never overwritten.
        """
    let operands: [Operand] = [file]
    let options: [Option] = []

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let path = arguments.value(of: Self.file) ?? "restgen.yaml"
        let (folder, name) = Folder.splitting(path)
        guard !name.isEmpty, !name.lowercased().hasSuffix(".json") else {
            throw UsageError("FILE must name a YAML file, such as '\(folder.path(of: "restgen.yaml"))'")
        }
        try folder.add([(name, Self.starter)])
        try Console.output.write("Wrote \(path)\nNext: restgen generate \(path)\n")
        return .success
    }
}
