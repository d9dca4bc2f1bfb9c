/// Turns a schema's files into one checked `API`, or into every fault that they have.
package enum SchemaLoader {
    /// Loads the schema at `path`, with its includes and fixture files.
    ///
    /// - Parameter read: Gives a file's bytes. What it throws is printed after "cannot read 'path': ". It need
    ///   not read more than one byte past `Limits.inputBytes`.
    package static func load(path: String, read: (String) throws -> [UInt8]) -> LoadedSchema {
        load(path: path, read: read) { root, _, _ in root }
    }

    /// Loads a document that `translate` turns into the nodes of a native schema, or into nil after reporting why not.
    package static func load(
        path: String, omitting omitted: [SourceLocation] = [], read: (String) throws -> [UInt8],
        translate: (Node, DocumentReader, Reporter) -> Node?
    ) -> LoadedSchema {
        withoutActuallyEscaping(read) { read in
            let reporter = Reporter()
            let documents = DocumentReader(reporter: reporter, omitted: omitted, read: read)
            let root = documents.document(at: path).flatMap { root -> Node? in
                guard root.isNull else { return translate(root, documents, reporter) }
                reporter.error("the file is empty, or holds only comments", at: root.location)
                return nil
            }
            let api = root.flatMap { SchemaResolver.resolve($0, documents: documents, reporter: reporter) }
            return LoadedSchema(
                api: reporter.hasErrors ? nil : api, diagnostics: sorted(reporter.diagnostics, documents.inputs),
                inputs: documents.inputs, sources: documents.sources)
        }
    }

    static func sorted(_ diagnostics: [Diagnostic], _ files: [String]) -> [Diagnostic] {
        let order = Dictionary(zip(files, 0...)) { first, _ in first }
        return diagnostics.sorted { left, right in
            let (left, right) = (left.location, right.location)
            return (order[left.file] ?? 0, left.line, left.column) < (order[right.file] ?? 0, right.line, right.column)
        }
    }
}
