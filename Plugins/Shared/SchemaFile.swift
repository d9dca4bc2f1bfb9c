import Foundation

/// A schema in a target. Plugins cannot import libraries, so each links to this folder.
struct SchemaFile {
    static let naming: String = "restgen.yaml or NAME.restgen.yaml (also .yml and .json)"
    static let templatesFolderName: String = "restgen-templates"
    static let extensions: [String] = ["yaml", "yml", "json"]

    let url: URL
    /// What comes before `.restgen`, which is empty for `restgen.yaml`.
    let name: String

    /// The schemas among some files, in an order that does not depend on the file system.
    static func all(in files: [URL]) -> [SchemaFile] {
        files.compactMap(SchemaFile.init).sorted { $0.url.path < $1.url.path }
    }

    init?(_ url: URL) {
        let parts = url.lastPathComponent.split(separator: ".", omittingEmptySubsequences: false)
        guard parts.count >= 2, parts[parts.count - 2].lowercased() == "restgen",
            Self.extensions.contains(url.pathExtension.lowercased()), !url.lastPathComponent.hasPrefix(".")
        else { return nil }
        self.url = url
        self.name = parts.dropLast(2).joined(separator: ".")
    }

    /// The overriding templates, from a folder beside the schema.
    var templates: [URL] {
        guard let templatesFolder else { return [] }
        let names = (try? FileManager.default.contentsOfDirectory(atPath: templatesFolder.path)) ?? []
        return names.filter { $0.hasSuffix(".mustache") && !$0.hasPrefix(".") }.sorted()
            .map { templatesFolder.appending(path: $0) }
    }

    /// The schema, and every file that it names directly or through another: includes and fixture files.
    ///
    /// Inputs must be known before the generator is built, so this cannot parse the schema. It takes any mention of
    /// a YAML or JSON file that exists, since one input too many costs only a needless run.
    var inputs: [URL] {
        var found = [url]
        var seen: Set<String> = [url.resolvingSymlinksInPath().path]
        var index = 0
        while index < found.count {
            found += Self.files(namedIn: found[index]).filter {
                seen.insert($0.resolvingSymlinksInPath().path).inserted
            }
            index += 1
        }
        return found
    }

    /// With an input list, a folder of templates counts even while it is empty.
    func arguments(output: URL, inputList: URL? = nil) -> [String] {
        var arguments = [url.path, "--output", output.path]
        if let templatesFolder, inputList != nil || !templates.isEmpty {
            arguments += ["--templates", templatesFolder.path]
        }
        return arguments + (inputList.map { ["--input-list", $0.path] } ?? [])
    }

    /// Nil if there is none.
    var templatesFolder: URL? {
        let folder = url.deletingLastPathComponent().appending(path: Self.templatesFolderName)
        return (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) == nil ? nil : folder
    }

    private static func files(namedIn file: URL) -> [URL] {
        guard var data = try? Data(contentsOf: file, options: .mappedIfSafe) else { return [] }
        if let encoding = utf16Encoding(of: data), let text = String(data: data, encoding: encoding) {
            data = Data(text.utf8)
        }
        var names: Set<String> = []
        for ending in extensions.flatMap({ [$0, $0.uppercased()] }).map({ Data(".\($0)".utf8) }) {
            var rest = data.startIndex..<data.endIndex
            while let match = data.range(of: ending, in: rest) {
                names.formUnion(possibleNames(endingAt: match.upperBound, in: data))
                rest = match.upperBound..<data.endIndex
            }
        }
        let folder = file.deletingLastPathComponent()
        return names.sorted().compactMap { name in
            let named = (name.hasPrefix("/") ? URL(filePath: name) : folder.appending(path: name)).standardized
            let values = try? named.resolvingSymlinksInPath().resourceValues(forKeys: [.isRegularFileKey])
            return values?.isRegularFile == true ? named : nil
        }
    }

    /// A name may hold spaces and punctuation, so each place on the line where one could start gives a candidate.
    private static func possibleNames(endingAt end: Int, in data: Data) -> [String] {
        let line = Array(data[max(data.startIndex, end - 512)..<end].reversed().prefix { $0 >= 0x20 }.reversed())
        return line.indices.filter { $0 == 0 || " \"'[,:".utf8.contains(line[$0 - 1]) }
            .map { String(decoding: line[$0...], as: UTF8.self) }
    }

    private static func utf16Encoding(of data: Data) -> String.Encoding? {
        let start = Array(data.prefix(2))
        if start == [0xFF, 0xFE] || start == [0xFE, 0xFF] { return .utf16 }
        if start.first == 0 { return .utf16BigEndian }
        return start.last == 0 ? .utf16LittleEndian : nil
    }
}
