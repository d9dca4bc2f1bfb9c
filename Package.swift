// swift-tools-version:6.2
import PackageDescription

// What an app links. Each is a product, and has no flags of its own.
let libraries: [Target] = [
    .target(name: "RestGenJSON"),
    .target(name: "RestGenRuntime", dependencies: ["RestGenJSON"]),
    .target(name: "RestGenStore", dependencies: ["RestGenJSON"]),
    .target(name: "RestGenLive", dependencies: ["RestGenRuntime", "RestGenStore"]),
    // No pkgConfig: Apple's SDKs have SQLite, and Homebrew's would be linked into an iOS app.
    .systemLibrary(name: "RestGenCSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .target(name: "RestGenSQLite", dependencies: ["RestGenCSQLite", "RestGenStore"]),
    .target(name: "RestGenWire", dependencies: ["RestGenJSON"]),
    .target(name: "RestGenXML", dependencies: ["RestGenWire", "RestGenRuntime"]),
    .target(name: "RestGenBackend", dependencies: ["RestGenWire", "RestGenRuntime", "RestGenStore"]),
    .target(name: "RestGenHTTPServer", dependencies: ["RestGenRuntime"]),
    .target(name: "RestGenMock", dependencies: ["RestGenBackend", "RestGenHTTPServer"]),
]

// An app's first build compiles the plugin's tool. These flags shorten that, and change nothing of what the code does.
// To debug the tool's targets, build with `-Xswiftc -Xfrontend -Xswiftc -g`.
let quickToBuild: [SwiftSetting] = [
    .unsafeFlags(["-Xfrontend", "-disable-llvm-verify", "-Xfrontend", "-gnone"]),
    .unsafeFlags(["-driver-batch-size-limit", "100"], .when(configuration: .debug)),
]

let generator: [Target] = [
    .systemLibrary(
        name: "RestGenCYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .target(name: "RestGenSchema", dependencies: ["RestGenWire", "RestGenCYaml"], swiftSettings: quickToBuild),
    .target(name: "RestGenOpenAPI", dependencies: ["RestGenSchema"], swiftSettings: quickToBuild),
    .target(name: "RestGenInfer", dependencies: ["RestGenSchema"]),
    .target(name: "RestGenEmit", dependencies: ["RestGenSchema"], swiftSettings: quickToBuild),
    .target(name: "RestGenExport", dependencies: ["RestGenSchema"]),
    .target(name: "RestGenDiff", dependencies: ["RestGenSchema"]),
    .target(name: "RestGenVerify", dependencies: ["RestGenSchema", "RestGenRuntime"]),
    .target(name: "RestGenCommandLine", dependencies: ["RestGenEmit", "RestGenOpenAPI"], swiftSettings: quickToBuild),
    .executableTarget(
        name: "restgen",
        dependencies: [
            "RestGenCommandLine", "RestGenDiff", "RestGenVerify", "RestGenExport", "RestGenInfer", "RestGenMock",
            "RestGenSQLite", "RestGenXML",
        ]),
    .executableTarget(name: "RestGenPluginTool", dependencies: ["RestGenCommandLine"], swiftSettings: quickToBuild),
    .plugin(name: "RestGenPlugin", capability: .buildTool(), dependencies: ["RestGenPluginTool"]),
    .plugin(
        name: "RestGenCommand",
        capability: .command(
            intent: .custom(verb: "restgen-generate", description: "Generate Swift sources from restgen schemas"),
            permissions: [.writeToPackageDirectory(reason: "To write the generated sources")]),
        dependencies: ["RestGenPluginTool"]),
]

// Each example is a package of its own too, and keeps its name. Here, it shares the build of the runtime.
// No product needs these targets, so they are not in the graph of a package that uses restgen.
let examples: [Target] = [
    .executableTarget(name: "BlogDemo", dependencies: ["RestGenMock"], path: "Examples/CheckedIn/Sources/BlogDemo"),
    .executableTarget(
        name: "Chores", dependencies: ["RestGenLive", "RestGenMock", "RestGenSQLite"],
        path: "Examples/Chores/Sources/Chores",
        plugins: ["RestGenPlugin"]),
    .testTarget(name: "ChoresTests", dependencies: ["Chores"], path: "Examples/Chores/Tests/ChoresTests"),
]

let testSupport: Target = .target(name: "RestGenTestSupport", path: "Tests/TestSupport")
let fuzzed: [Target.Dependency] = [
    "RestGenDiff", "RestGenEmit", "RestGenExport", "RestGenInfer", "RestGenMock", "RestGenOpenAPI",
    "RestGenTestSupport",
    "RestGenXML",
]

/// The tests in `Tests/<name>`. With `generates`, the plugin turns the schemas there into sources.
func test(_ name: String, _ tested: [Target.Dependency], exclude: [String] = [], generates: Bool = false) -> Target {
    .testTarget(
        name: name, dependencies: tested + ["RestGenTestSupport"], exclude: exclude,
        plugins: generates ? ["RestGenPlugin"] : nil)
}

let tests: [Target] = [
    testSupport,
    .target(name: "RestGenStubServer", path: "Tests/StubServer"),
    test("RestGenWireTests", ["RestGenEmit", "RestGenWire"]),
    test("RestGenCLITests", ["restgen"]),
    test("RestGenClientTests", ["RestGenRuntime", "RestGenStubServer"]),
    test("RestGenContractTests", ["RestGenDiff", "RestGenInfer", "RestGenOpenAPI", "RestGenVerify"]),
    test("RestGenEmitTests", ["RestGenEmit", "RestGenLive", "RestGenMock", "RestGenSQLite"], exclude: ["Cases"]),
    test("RestGenExportTests", ["RestGenExport", "RestGenOpenAPI"]),
    test("RestGenGeneratedClientTests", ["RestGenRuntime", "RestGenStubServer"], generates: true),
    test("RestGenHTTPTests", ["RestGenMock"]),
    test("RestGenInferTests", ["RestGenEmit", "RestGenInfer", "RestGenMock"]),
    test(
        "RestGenInteropTests",
        ["RestGenEmit", "RestGenLive", "RestGenMock", "RestGenOpenAPI", "RestGenVerify", "RestGenXML"],
        generates: true),
    test("RestGenJSONAPITests", ["RestGenEmit", "RestGenExport", "RestGenMock", "RestGenOpenAPI"]),
    test("RestGenJSONTests", ["RestGenJSON"]),
    test("RestGenLiveTests", ["RestGenLive", "RestGenMock"], generates: true),
    test("RestGenMappingTests", ["RestGenRuntime"], generates: true),
    test("RestGenMockTests", ["RestGenEmit", "RestGenMock", "RestGenSQLite"], generates: true),
    test("RestGenMustacheTests", ["RestGenEmit"]),
    test("RestGenOpenAPITests", ["RestGenEmit", "RestGenOpenAPI", "RestGenRuntime"]),
    test("RestGenSchemaTests", ["RestGenSchema"], exclude: ["Cases"]),
    test("RestGenStoreTests", ["RestGenSQLite"], exclude: ["version-1.sql"]),
    test("RestGenWebTests", ["RestGenEmit", "RestGenMock"]),
    test(
        "RestGenWorkTests", ["RestGenLive", "RestGenMock", "RestGenSQLite"], exclude: ["outbox-format-1.txt"],
        generates: true),
    test(
        "RestGenXMLTests", ["RestGenExport", "RestGenLive", "RestGenMock", "RestGenOpenAPI", "RestGenXML"],
        generates: true),
    .testTarget(
        name: "RestGenFuzzTests", dependencies: fuzzed, path: "Fuzz", exclude: ["Engine", "Findings", "Seeds", "run"]),
]

let fuzzer: Target = .executableTarget(
    name: "RestGenFuzzer", dependencies: fuzzed, path: "Fuzz", exclude: ["Findings", "Seeds", "Tests", "run"],
    swiftSettings: [.enableExperimentalFeature("Extern")],
    // gold fails on the sanitizer's runtime.
    linkerSettings: [.unsafeFlags(["-use-ld=lld"], .when(platforms: [.linux]))])

// Whichever product is asked for, SwiftPM also builds the plugin's tool if any target uses it. So `make install` leaves
// those out. The fuzzer shares its sources with a test target, and links only with libFuzzer. A list of test targets
// spares a quick run the build of all the others.
let development: [Target] =
    switch Context.environment["RESTGEN_ONLY"] {
    case "products": []
    case "fuzzer": [testSupport, fuzzer]
    case let names?: tests.filter { !$0.isTest || names.contains($0.name) }
    case nil: examples + tests
    }

let package = Package(
    name: "restgen",
    platforms: [.macOS(.v14), .iOS(.v17), .tvOS(.v17), .watchOS(.v10), .visionOS(.v1)],
    products: [
        .library(name: "RestGenJSON", targets: ["RestGenJSON"]),
        .library(name: "RestGenRuntime", targets: ["RestGenRuntime"]),
        .library(name: "RestGenStore", targets: ["RestGenStore"]),
        .library(name: "RestGenLive", targets: ["RestGenLive"]),
        .library(name: "RestGenCSQLite", targets: ["RestGenCSQLite"]),
        .library(name: "RestGenSQLite", targets: ["RestGenSQLite"]),
        .library(name: "RestGenWire", targets: ["RestGenWire"]),
        .library(name: "RestGenXML", targets: ["RestGenXML"]),
        .library(name: "RestGenBackend", targets: ["RestGenBackend"]),
        .library(name: "RestGenHTTPServer", targets: ["RestGenHTTPServer"]),
        .library(name: "RestGenMock", targets: ["RestGenMock"]),
        .executable(name: "restgen", targets: ["restgen"]),
        .plugin(name: "RestGenPlugin", targets: ["RestGenPlugin"]),
        .plugin(name: "RestGenCommand", targets: ["RestGenCommand"]),
    ],
    targets: libraries + generator + development
)
