import RestGenSchema

/// A note on something that looks like a resource or a page, and that the import passed over.
package struct ImportAdvice: Hashable, Sendable {
    /// The name of the resource, or the full name of the route, that a schema would declare.
    let name: String
    let note: Diagnostic
}

extension ImportSummary {
    /// The notes that the schema has not yet acted on.
    package func notes(for api: API) -> [Diagnostic] {
        let paged = api.allRoutes.filter { $0.result?.pagination != nil }.map(api.fullName)
        let declared = Set(api.resources.map(\.name) + paged)
        return advice.filter { !declared.contains($0.name) }.map(\.note)
    }
}
