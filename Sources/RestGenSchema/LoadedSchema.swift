/// The outcome of loading a schema.
package struct LoadedSchema: Sendable {
    /// Nil exactly when `diagnostics` holds an error.
    package let api: API?
    /// In order of file, line and column.
    package let diagnostics: [Diagnostic]
    /// Every file that was read, the schema itself first.
    package let inputs: [String]
    package let sources: [SourceText]

    /// The same outcome with further warnings.
    package func adding(_ warnings: [Diagnostic]) -> LoadedSchema {
        LoadedSchema(
            api: api, diagnostics: SchemaLoader.sorted(warnings + diagnostics, inputs), inputs: inputs, sources: sources
        )
    }

    /// Any diagnostics about these files with their source lines and carets, each ending in a line break.
    package func render(_ diagnostics: [Diagnostic], colored: Bool = false) -> String {
        var renderer = DiagnosticRenderer(sources: sources, colored: colored)
        return diagnostics.map { renderer.render($0) + "\n" }.joined()
    }
}
