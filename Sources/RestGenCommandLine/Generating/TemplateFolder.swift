import RestGenEmit
import RestGenSchema

/// The user's templates. Each replaces the built-in one of its name, or is a further partial.
package struct TemplateFolder {
    package static let fileExtension: String = ".mustache"

    private(set) var templates: [String: TemplateSource] = [:]
    private(set) var sources: [SourceText] = []

    init() {}

    init(path: String, mayBeEmpty: Bool) throws {
        let folder = Folder(path)
        for name in try folder.names() where name.hasSuffix(Self.fileExtension) {
            let path = folder.path(of: name)
            let source = try SourceText(path: path, contents: InputFile.bytes(at: path, limit: Limits.inputBytes))
            let text = String(decoding: source.bytes, as: UTF8.self)
            guard text.utf8.elementsEqual(source.bytes) else { throw FileError("'\(path)' is not valid UTF-8") }
            sources.append(source)
            // Output must not depend on the line endings that an editor or a checkout chose.
            let lines = text.split(omittingEmptySubsequences: false) { $0 == "\r\n" }
            templates[String(name.dropLast(Self.fileExtension.count))] =
                TemplateSource(path: path, text: lines.joined(separator: "\n"))
        }
        guard mayBeEmpty || !templates.isEmpty else {
            throw FileError("'\(path)' has no \(Self.fileExtension) files; 'restgen templates -o DIR' makes some")
        }
    }

    /// A warning for each template that replaces nothing and that no other mentions, which is a mistyped name.
    var unused: [Diagnostic] {
        let builtIn = SwiftGenerator.builtInTemplates.map(\.name)
        return templates.sorted { $0.key < $1.key }.compactMap { name, template in
            guard !builtIn.contains(name), !isIncluded(name) else { return nil }
            let hint = Spelling.nearest(to: name, among: builtIn).map { "; did you mean '\($0)'?" } ?? ""
            let message = "'\(name)' replaces no built-in template, and no template includes it\(hint)"
            return Diagnostic(.warning, message, at: SourceLocation(file: template.path))
        }
    }

    private func isIncluded(_ name: String) -> Bool {
        templates.values.contains { template in
            template.text.split(separator: ">" as Character).dropFirst().contains {
                $0.drop { $0 == " " }.hasPrefix(name)
            }
        }
    }
}
