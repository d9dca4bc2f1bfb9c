/// What, besides the schema, decides the output.
package struct GeneratorOptions: Sendable {
    /// The most files that models, routes or fixtures are split into.
    package static let mostFiles: Int = 64

    /// Named in each file's first line.
    package var schemaFileName: String
    /// What the files' names start with, if not the API's name.
    package var fileStem: String?
    /// Replacements for built-in templates, and further partials, by name without the extension.
    package var templates: [String: TemplateSource]
    package var includesFixtures: Bool = true
    /// How many files each of models, routes and fixtures to write. Nil leaves it to the size of each.
    package var fileCount: Int?

    package init(schemaFileName: String, fileStem: String? = nil, templates: [String: TemplateSource] = [:]) {
        self.schemaFileName = schemaFileName
        self.fileStem = fileStem
        self.templates = templates
    }
}

/// A user's template, with the path that its errors name.
package struct TemplateSource: Sendable {
    package var path: String
    package var text: String

    package init(path: String, text: String) {
        self.path = path
        self.text = text
    }
}
