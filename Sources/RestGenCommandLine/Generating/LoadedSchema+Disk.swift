import RestGenSchema

extension LoadedSchema {
    /// Loads a schema from the disk, and prints its diagnostics.
    package static func reporting(path: String) -> LoadedSchema {
        let schema = SchemaLoader.load(path: path) { try Platform.read($0, limit: Limits.inputBytes) }
        Console.report(schema.diagnostics, in: schema.sources)
        return schema
    }
}
