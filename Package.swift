// swift-tools-version:6.2
import PackageDescription

// The fuzz targets are tests, so that nothing else builds them. For `make fuzz` they are a program.
let fuzzed: [Target.Dependency] = [
    "RestGenEmit", "RestGenExport", "RestGenInfer", "RestGenMock", "RestGenOpenAPI", "TestSupport",
]
let fuzzing: Target =
    Context.environment["RESTGEN_FUZZER"] == nil
    ? .testTarget(
        name: "FuzzTests", dependencies: fuzzed, path: "Fuzz", exclude: ["Engine", "Findings", "Seeds", "run"])
    : .executableTarget(
        name: "Fuzzer", dependencies: fuzzed, path: "Fuzz", exclude: ["Findings", "Seeds", "Tests", "run"],
        swiftSettings: [.enableExperimentalFeature("Extern")],
        // gold fails on the sanitizer's runtime.
        linkerSettings: [.unsafeFlags(["-use-ld=lld"], .when(platforms: [.linux]))])

let package = Package(
    name: "restgen",
    platforms: [.macOS(.v14), .iOS(.v17)],
    products: [
        .executable(name: "restgen", targets: ["restgen"]),
        .library(name: "RestGenRuntime", targets: ["RestGenRuntime"]),
        .library(name: "RestGenLive", targets: ["RestGenLive"]),
        .library(name: "RestGenMock", targets: ["RestGenMock"]),
        .library(name: "RestGenSQLite", targets: ["RestGenSQLite"]),
        .plugin(name: "RestGenPlugin", targets: ["RestGenPlugin"]),
        .plugin(name: "RestGenCommand", targets: ["RestGenCommand"]),
    ],
    targets: [
        // What an app links.
        .target(name: "RestGenJSON"),
        .target(name: "RestGenRuntime", dependencies: ["RestGenJSON"]),
        .target(name: "RestGenLive", dependencies: ["RestGenRuntime"]),
        .target(name: "RestGenBlueprint", dependencies: ["RestGenJSON"]),
        .target(name: "RestGenMock", dependencies: ["RestGenBlueprint", "RestGenRuntime"]),
        // No pkgConfig: Apple's SDKs have SQLite, and Homebrew's would be linked into an iOS app.
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .target(name: "RestGenSQLite", dependencies: ["CSQLite", "RestGenRuntime"]),

        // The generator.
        .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .target(name: "RestGenSchema", dependencies: ["CYaml", "RestGenBlueprint", "RestGenJSON"]),
        .target(name: "RestGenEmit", dependencies: ["RestGenJSON", "RestGenSchema"]),
        .target(name: "RestGenInfer", dependencies: ["RestGenBlueprint", "RestGenJSON", "RestGenSchema"]),
        .target(name: "RestGenOpenAPI", dependencies: ["RestGenSchema"]),
        .target(name: "RestGenExport", dependencies: ["RestGenEmit", "RestGenJSON", "RestGenSchema"]),
        .target(name: "RestGenCommandLine", dependencies: ["RestGenEmit", "RestGenOpenAPI", "RestGenSchema"]),
        .executableTarget(
            name: "restgen",
            dependencies: [
                "RestGenCommandLine", "RestGenEmit", "RestGenExport", "RestGenInfer", "RestGenMock", "RestGenSQLite",
                "RestGenSchema",
            ]),

        // The plugins.
        .executableTarget(name: "RestGenPluginTool", dependencies: ["RestGenCommandLine"]),
        .plugin(name: "RestGenPlugin", capability: .buildTool(), dependencies: ["RestGenPluginTool"]),
        .plugin(
            name: "RestGenCommand",
            capability: .command(
                intent: .custom(verb: "restgen-generate", description: "Generate Swift sources from restgen schemas"),
                permissions: [.writeToPackageDirectory(reason: "To write the generated sources")]),
            dependencies: ["RestGenPluginTool"]),

        // Each example is a package of its own too. Here, it shares the build of the runtime.
        .executableTarget(
            name: "BlogDemo", dependencies: ["RestGenMock"], path: "Examples/CheckedIn/Sources/BlogDemo"),
        .executableTarget(
            name: "Chores", dependencies: ["RestGenLive", "RestGenMock"], path: "Examples/Chores/Sources/Chores",
            plugins: ["RestGenPlugin"]),

        // Tests.
        fuzzing,
        .target(name: "StubServer", path: "Tests/StubServer"),
        .target(name: "TestSupport", path: "Tests/TestSupport"),
        .testTarget(name: "ChoresTests", dependencies: ["Chores"], path: "Examples/Chores/Tests/ChoresTests"),
        .testTarget(
            name: "GeneratedClientTests", dependencies: ["RestGenRuntime", "StubServer", "TestSupport"],
            plugins: ["RestGenPlugin"]),
        .testTarget(
            name: "InteropTests",
            dependencies: ["RestGenEmit", "RestGenLive", "RestGenMock", "RestGenOpenAPI", "TestSupport"],
            plugins: ["RestGenPlugin"]),
        .testTarget(name: "MustacheTests", dependencies: ["RestGenEmit"]),
        .testTarget(name: "RestGenBlueprintTests", dependencies: ["RestGenBlueprint", "RestGenEmit", "TestSupport"]),
        .testTarget(name: "RestGenCLITests", dependencies: ["TestSupport", "restgen"]),
        .testTarget(name: "RestGenClientTests", dependencies: ["RestGenRuntime", "StubServer"]),
        .testTarget(
            name: "RestGenEmitTests",
            dependencies: ["RestGenEmit", "RestGenLive", "RestGenMock", "RestGenSQLite", "TestSupport"],
            exclude: ["Cases"]),
        .testTarget(name: "RestGenExportTests", dependencies: ["RestGenExport", "RestGenOpenAPI", "TestSupport"]),
        .testTarget(name: "RestGenHTTPTests", dependencies: ["RestGenMock", "TestSupport"]),
        .testTarget(
            name: "RestGenInferTests", dependencies: ["RestGenEmit", "RestGenInfer", "RestGenMock", "TestSupport"]),
        .testTarget(name: "RestGenJSONTests", dependencies: ["RestGenJSON", "TestSupport"]),
        .testTarget(
            name: "RestGenLiveTests", dependencies: ["RestGenLive", "RestGenMock", "TestSupport"],
            plugins: ["RestGenPlugin"]),
        .testTarget(
            name: "RestGenMappingTests", dependencies: ["RestGenRuntime", "TestSupport"], plugins: ["RestGenPlugin"]),
        .testTarget(
            name: "RestGenMockTests", dependencies: ["RestGenEmit", "RestGenMock", "RestGenSQLite", "TestSupport"],
            plugins: ["RestGenPlugin"]),
        .testTarget(
            name: "RestGenOpenAPITests",
            dependencies: ["RestGenEmit", "RestGenOpenAPI", "RestGenRuntime", "TestSupport"]),
        .testTarget(name: "RestGenSchemaTests", dependencies: ["RestGenSchema", "TestSupport"], exclude: ["Cases"]),
        .testTarget(
            name: "RestGenStoreTests", dependencies: ["CSQLite", "RestGenSQLite", "TestSupport"],
            exclude: ["version-1.sql"]),
        .testTarget(name: "RestGenWebTests", dependencies: ["RestGenEmit", "RestGenMock"]),
        .testTarget(
            name: "RestGenWorkTests", dependencies: ["RestGenLive", "RestGenMock", "RestGenSQLite", "TestSupport"],
            plugins: ["RestGenPlugin"]),
    ]
)

// SwiftPM builds the plugin's tool for any target that uses it, whichever product was asked for.
if Context.environment["RESTGEN_PRODUCTS_ONLY"] != nil {
    package.targets.removeAll { $0.type == .test || $0.plugins != nil }
}

// These flags shorten a consumer's first build, and change nothing of what the code does.
let generatorTargets: Set<String> = [
    "RestGenBlueprint", "RestGenCommandLine", "RestGenEmit", "RestGenOpenAPI", "RestGenPluginTool", "RestGenSchema",
]
for target in package.targets where generatorTargets.union(["RestGenJSON", "RestGenRuntime"]).contains(target.name) {
    // Each batch checks the other files' declarations again. Those of the first target also each index Foundation.
    let batches = target.name == "RestGenJSON" ? ["-driver-batch-count", "1"] : ["-driver-batch-size-limit", "100"]
    var flags = ["-Xfrontend", "-disable-llvm-verify"]
    if generatorTargets.contains(target.name), Context.environment["RESTGEN_DEBUG_INFO"] == nil {
        // SwiftPM puts its `-g` after a target's own flags, so only the frontend can be told otherwise.
        flags += ["-Xfrontend", "-gnone"]
    }
    target.swiftSettings = [.unsafeFlags(flags), .unsafeFlags(batches, .when(configuration: .debug))]
}
