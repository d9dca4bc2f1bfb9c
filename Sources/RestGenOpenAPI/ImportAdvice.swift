import RestGenSchema

/// A note on something that looks like a resource, and that the import left as routes.
package struct ImportAdvice: Hashable, Sendable {
    /// The name under which a schema would declare it.
    let resource: String
    let note: Diagnostic
}

extension ImportSummary {
    /// The notes that the schema has not yet acted on.
    package func notes(for api: API) -> [Diagnostic] {
        let declared = Set(api.resources.map(\.name))
        return notes + advice.filter { !declared.contains($0.resource) }.map(\.note)
    }
}
