import RestGenSchema

/// The files of one schema, in memory. There are none if a diagnostic is an error.
package struct GeneratedOutput: Sendable {
    package var files: [GeneratedFile]
    package var diagnostics: [Diagnostic]
}

package struct GeneratedFile: Hashable, Sendable {
    package var name: String
    package var text: String

    package init(name: String, text: String) {
        self.name = name
        self.text = text
    }
}
