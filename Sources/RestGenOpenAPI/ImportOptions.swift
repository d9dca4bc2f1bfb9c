/// What, besides the document, decides an import.
package struct ImportOptions: Sendable {
    /// Tags, resources or operations to keep, with the types that they need. None keeps everything.
    package var only: [String]

    package init(only: [String] = []) { self.only = only }
}
