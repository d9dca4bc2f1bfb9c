import RestGenSchema

/// Turns a checked API into Swift source. It reads and writes no file.
package enum SwiftGenerator {
    package static var builtInTemplates: [(name: String, text: String)] { BuiltInTemplates.all }

    package static func generate(_ api: API, options: GeneratorOptions) -> GeneratedOutput {
        let names = SwiftNames(api)
        var templates = Dictionary(builtInTemplates) { first, _ in first }
        for (name, source) in options.templates { templates[name] = source.text }
        var renderer = MustacheRenderer(templates: templates, escapesHTML: false, isStrict: true)
        let header = GeneratedHeader.line(schemaFileName: options.schemaFileName, apiName: names.types.api)
        var (files, faults): ([GeneratedFile], [Diagnostic]) = ([], [])
        forEachFile(names, options) { template, number, context in
            do throws(MustacheError) {
                let text = LineWrapping.trimmingLineEnds(try renderer.render(template, with: context))
                let name = (options.fileStem ?? names.types.api) + template + (number == 1 ? "" : String(number))
                files.append(GeneratedFile(name: name + ".swift", text: header + "\n" + text))
            } catch {
                let path = options.templates[error.template]?.path ?? error.template + ".mustache"
                let fault = Diagnostic(
                    .error, error.message, at: SourceLocation(file: path, line: error.line, column: error.column))
                if !faults.contains(fault) { faults.append(fault) }
            }
        }
        let errors = diagnostics(names).filter { $0.severity != .note } + faults
        return GeneratedOutput(files: errors.contains { $0.severity == .error } ? [] : files, diagnostics: errors)
    }

    /// What a mock of the API is made from.
    package static func blueprint(for api: API) -> Blueprint { SwiftNames(api).blueprint }

    /// Each renaming, and each error that only Swift's names or literals can cause.
    package static func notes(for api: API) -> [Diagnostic] {
        let names = SwiftNames(api)
        forEachFile(names, GeneratorOptions(schemaFileName: "")) { _, _, _ in }
        return diagnostics(names)
    }

    private static func forEachFile(
        _ names: SwiftNames, _ options: GeneratorOptions,
        _ body: (_ template: String, _ number: Int, _ context: TemplateValue) -> Void
    ) {
        let transformers = TransformerNames(names: names)
        let libraries = ["Foundation"] + (names.api.xmlStyle == nil ? [] : ["RestGenXML"])
        var shared: [String: TemplateValue] = [
            "api": .string(names.types.api), "access": .string(names.access),
            "imports": .list(
                Set(names.api.imports + libraries).subtracting(["RestGenRuntime"]).sorted().map(
                    TemplateValue.string)),
        ]
        func split(_ template: String, _ contents: Contents, into count: Int?) {
            let files = Splitter.split(contents.sections, into: count ?? Splitter.fileCount(for: contents.sections))
            for (index, sections) in files.enumerated() {
                shared["isFirstFile"] = .bool(index == 0)
                let variables = shared.merging(contents.context(of: sections)) { _, own in own }
                body(template, index + 1, TemplateValue(variables))
            }
        }
        split("Models", ModelsEmitter(names: names, transformers: transformers).contents, into: options.fileCount)
        split("Routes", RoutesEmitter(names: names, transformers: transformers).contents, into: options.fileCount)
        split("Recipes", Contents(variables: RecipesEmitter(names: names, transformers: transformers).context), into: 1)
        if options.includesFixtures {
            split("Fixtures", FixturesEmitter(names: names).contents, into: options.fileCount)
        }
    }

    /// In the order of the schema, and once each though `extends` may have copied a field.
    private static func diagnostics(_ names: SwiftNames) -> [Diagnostic] {
        Set(names.diagnostics).sorted {
            ($0.location.file, $0.location.line, $0.location.column, $0.message)
                < ($1.location.file, $1.location.line, $1.location.column, $1.message)
        }
    }
}
