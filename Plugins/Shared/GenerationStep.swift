import Foundation

/// One run of the generator in a build, with everything that the build system must know beforehand.
struct GenerationStep {
    let schema: SchemaFile
    let arguments: [String]
    let inputs: [URL]
    let outputs: [URL]

    /// A step for each schema among a target's files.
    ///
    /// The compiler refuses two files of one name even in different folders, and macOS ignores letter case, so a
    /// name that is taken in either sense gets a number.
    ///
    /// - Parameter unclaimed: The files that are neither sources nor resources. SwiftPM does not ask a plugin again
    ///   when a schema is edited, so any of them that a schema could come to include must be an input already.
    static func all(for files: [URL], unclaimed: [URL], workFolder: URL) -> [GenerationStep] {
        let parts = unclaimed.filter { SchemaFile.extensions.contains($0.pathExtension) && SchemaFile($0) == nil }
        var taken = Set(files.map { $0.lastPathComponent.lowercased() })
        return SchemaFile.all(in: files).map { schema in
            let inputs = schema.inputs
            let count = OutputSize.fileCount(for: inputs)
            let fileEndings = fileEndings(count: count)
            let preferred = stem(from: schema.name)
            var (stem, number) = (preferred, 1)
            while fileEndings.contains(where: { taken.contains((stem + $0).lowercased()) }) {
                number += 1
                stem = "\(preferred)\(number)"
            }
            taken.formUnion(fileEndings.map { (stem + $0).lowercased() })
            // A folder for each schema's name, so that a run never meets what a renamed schema left behind.
            let folder = workFolder.appending(path: "\(stem).\(schema.url.lastPathComponent)")
            return GenerationStep(
                schema: schema,
                arguments: schema.arguments(output: folder) + ["--file-stem", stem, "--split", String(count)],
                inputs: Set((inputs + schema.templates + parts).map(\.path)).sorted().map { URL(filePath: $0) },
                outputs: fileEndings.map { folder.appending(path: stem + $0) })
        }
    }

    private static func fileEndings(count: Int) -> [String] {
        ["Models", "Routes", "Recipes", "Fixtures"].flatMap { kind in
            (1...(kind == "Recipes" ? 1 : count)).map { "\(kind)\($0 == 1 ? "" : String($0)).swift" }
        }
    }

    private static func stem(from name: String) -> String {
        let words = name.split { !$0.isLetter && !$0.isNumber }
        return words.isEmpty ? "API" : words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    }
}
