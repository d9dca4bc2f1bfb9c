import RestGenSchema
import RestGenTemplates

/// Turns a checked API into Swift source. It reads and writes no file.
package enum SwiftGenerator {
    package static var builtInTemplates: [(name: String, text: String)] { BuiltInTemplates.all }

    package static func generate(_ api: API, options: GeneratorOptions) -> GeneratedOutput {
        let names = SwiftNames(api)
        let contexts = contexts(names, includesFixtures: options.includesFixtures)
        var errors = diagnostics(names).filter { $0.severity != .note }
        var templates = Dictionary(builtInTemplates) { first, _ in first }
        for (name, source) in options.templates { templates[name] = source.text }
        var renderer = MustacheRenderer(templates: templates, escapesHTML: false, isStrict: true)
        let header = GeneratedHeader.line(schemaFileName: options.schemaFileName, apiName: names.types.api)
        var files: [GeneratedFile] = []
        for (template, context) in contexts {
            do {
                let text = LineWrapping.trimmingLineEnds(try renderer.render(template, with: context))
                files.append(
                    GeneratedFile(
                        name: (options.fileStem ?? names.types.api) + template + ".swift", text: header + "\n" + text))
            } catch {
                let path = options.templates[error.template]?.path ?? error.template + ".mustache"
                let fault = Diagnostic(
                    .error, error.message, at: SourceLocation(file: path, line: error.line, column: error.column))
                if !errors.contains(fault) { errors.append(fault) }
            }
        }
        return GeneratedOutput(files: errors.contains { $0.severity == .error } ? [] : files, diagnostics: errors)
    }

    /// What a mock of the API is made from.
    package static func blueprint(for api: API) -> Blueprint { BlueprintBuilder(names: SwiftNames(api)).blueprint }

    /// Each renaming, and each error that only Swift's names or literals can cause.
    package static func notes(for api: API) -> [Diagnostic] {
        let names = SwiftNames(api)
        _ = contexts(names, includesFixtures: true)
        return diagnostics(names)
    }

    private static func contexts(_ names: SwiftNames, includesFixtures: Bool) -> [(
        template: String, context: TemplateValue
    )] {
        let transformers = TransformerNames(names: names)
        let shared: [String: TemplateValue] = [
            "api": .string(names.types.api), "access": .string(names.access),
            "imports": .list(
                Set(names.api.imports + ["Foundation", "RestGenRuntime"]).sorted().map(TemplateValue.string)),
        ]
        var files = [
            ("Models", ModelsEmitter(names: names, transformers: transformers).context),
            ("Routes", RoutesEmitter(names: names, transformers: transformers).context),
            ("Recipes", RecipesEmitter(names: names, transformers: transformers).context),
        ]
        if includesFixtures { files.append(("Fixtures", FixturesEmitter(names: names).context)) }
        return files.map { ($0, .object(shared.merging($1) { _, own in own })) }
    }

    /// In the order of the schema, and once each though `extends` may have copied a field.
    private static func diagnostics(_ names: SwiftNames) -> [Diagnostic] {
        Set(names.diagnostics).sorted {
            ($0.location.file, $0.location.line, $0.location.column, $0.message)
                < ($1.location.file, $1.location.line, $1.location.column, $1.message)
        }
    }
}
