import Foundation

/// One run of the generator in a build, with everything that the build system must know beforehand.
struct GenerationStep {
    let schema: SchemaFile
    let arguments: [String]
    let inputs: [URL]
    let outputs: [URL]
    /// A further input that lists the others. The generator writes it anew whenever it has read a file that is not
    /// listed, so the next build runs the step again, and no change to that file is missed.
    let inputList: URL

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
            // The folder itself changes when a template is added.
            let paths = Set(
                (inputs + schema.templates + parts + [schema.templatesFolder].compactMap { $0 }).map(\.path)
            )
            .sorted()
            // Named by its content, since the plans of debug and release builds share the folder and may differ.
            let digest = paths.joined(separator: "\0").utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
                ($0 ^ UInt64($1)) &* 0x0100_0000_01B3
            }
            let inputList = workFolder.appending(path: "inputs-\(String(digest, radix: 36))-\(stem)")
            return GenerationStep(
                schema: schema,
                arguments: schema.arguments(output: folder, inputList: inputList) + [
                    "--file-stem", stem, "--split", String(count),
                ],
                inputs: paths.map { URL(filePath: $0, directoryHint: .notDirectory) },
                outputs: fileEndings.map { folder.appending(path: stem + $0) }, inputList: inputList)
        }
    }

    /// One that exists is left alone, since a new one would make the step run.
    func writeInputList() throws {
        guard !FileManager.default.fileExists(atPath: inputList.path) else { return }
        try FileManager.default.createDirectory(
            at: inputList.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(inputs.map(\.path).joined(separator: "\0").utf8).write(to: inputList)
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
