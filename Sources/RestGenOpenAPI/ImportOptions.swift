/// What, besides the document, decides an import.
package struct ImportOptions: Sendable {
    /// Tags, resources or operations to keep, with the types that they need. None keeps everything.
    package var only: [String]
    /// Whether the importing schema says how its server reads nested forms, in place of OpenAPI's default.
    var nestsForms: Bool = false

    package init(only: [String] = []) { self.only = only }
}
