import Foundation
import PackagePlugin

/// `swift package restgen-generate`: writes generated sources into the package, to be checked in.
@main
struct RestGenCommand: CommandPlugin {
    private struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    private static let help: String = """
        Usage: swift package restgen-generate [--target NAME]... [--check]
               swift package restgen-generate SCHEMA [options of 'restgen generate']

        The first form generates from each \(SchemaFile.naming)
        in the targets, into a folder named Generated beside it.
        """

    func performCommand(context: PluginContext, arguments: [String]) throws {
        if arguments.contains("--help") || arguments.contains("-h") { return print(Self.help) }
        var extractor = ArgumentExtractor(arguments)
        let targets = extractor.extractOption(named: "target")
        let options = extractor.remainingArguments
        let tool = try context.tool(named: "RestGenPluginTool").url

        let namesSchema = targets.isEmpty && options.contains { !$0.hasPrefix("-") }
        let runs =
            namesSchema
            ? [options]
            : try schemas(in: context.package, targets: targets).map { schema in
                schema.arguments(output: schema.url.deletingLastPathComponent().appending(path: "Generated")) + options
            }
        var succeeded = true
        for arguments in runs {
            let process = try Process.run(tool, arguments: arguments)
            process.waitUntilExit()
            succeeded = succeeded && process.terminationReason == .exit && process.terminationStatus == 0
        }
        guard succeeded else { throw Failure(description: "restgen failed; see the messages above") }
    }

    private func schemas(in package: Package, targets names: [String]) throws -> [SchemaFile] {
        // Sources written into a target that also has the build plugin would define every type twice. A command
        // cannot ask which targets those are, but a schema that the build plugin reads is never excluded.
        let manifest = try String(contentsOf: package.directoryURL.appending(path: "Package.swift"), encoding: .utf8)
        let takesOnlyExcluded =
            names.isEmpty && ["\"RestGenPlugin\"", "\"RestGenPrebuiltPlugin\""].contains { manifest.contains($0) }

        let targets = names.isEmpty ? package.targets : try package.targets(named: names)
        let files = targets.compactMap(\.sourceModule).flatMap { target -> [URL] in
            let skipped = Set(takesOnlyExcluded ? target.sourceFiles.map(\.url.standardizedFileURL.path) : [])
            let walk = FileManager.default.enumerator(
                at: target.directoryURL, includingPropertiesForKeys: nil, options: .skipsHiddenFiles)
            return (walk?.compactMap { $0 as? URL } ?? []).filter { !skipped.contains($0.standardizedFileURL.path) }
        }
        let schemas = SchemaFile.all(in: files)
        guard !schemas.isEmpty else {
            let hint =
                takesOnlyExcluded
                ? "this package uses RestGenPlugin, so list the schema under its target's 'exclude', or pass --target"
                : "add a file named \(SchemaFile.naming) to a target, or pass a schema's path"
            throw Failure(description: "found no schema to generate from; \(hint)")
        }
        return schemas
    }
}
