import Foundation
import PackagePlugin

#if canImport(XcodeProjectPlugin)
    import XcodeProjectPlugin
#endif

/// Generates Swift from each schema in a target, as a part of the build.
@main
struct RestGenPlugin: BuildToolPlugin {
    private static let toolName: String = "RestGenPluginTool"

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        try commands(
            target: target.name, files: target.sourceModule.map { Array($0.sourceFiles) } ?? [],
            tool: try context.tool(named: Self.toolName).url, workFolder: context.pluginWorkDirectoryURL)
    }

    private func commands(target: String, files: [File], tool: URL, workFolder: URL) throws -> [Command] {
        let steps = GenerationStep.all(
            for: files.map(\.url), unclaimed: files.filter { $0.type == .unknown }.map(\.url), workFolder: workFolder)
        if steps.isEmpty {
            Diagnostics.error("target '\(target)' has no schema; add a file named \(SchemaFile.naming), not excluded")
        }
        return try steps.map { step in
            try step.writeInputList()
            return .buildCommand(
                displayName: "Generating Swift from \(step.schema.url.lastPathComponent)",
                executable: tool, arguments: step.arguments + ["--quiet"],
                inputFiles: step.inputs + [step.inputList], outputFiles: step.outputs)
        }
    }
}

#if canImport(XcodeProjectPlugin)
    extension RestGenPlugin: XcodeBuildToolPlugin {
        func createBuildCommands(context: XcodePluginContext, target: XcodeTarget) throws -> [Command] {
            try commands(
                target: target.displayName, files: Array(target.inputFiles),
                tool: try context.tool(named: Self.toolName).url, workFolder: context.pluginWorkDirectoryURL)
        }
    }
#endif
