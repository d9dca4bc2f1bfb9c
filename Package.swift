// swift-tools-version:6.2
import PackageDescription

let package = Package(
    name: "restgen",
    platforms: [.macOS(.v14), .iOS(.v17)],
    products: [
        .library(name: "RestGenRuntime", targets: ["RestGenRuntime"])
    ],
    targets: [
        // What an app links.
        .target(name: "RestGenJSON"),
        .target(name: "RestGenRuntime", dependencies: ["RestGenJSON"]),

        // The generator.
        .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .target(name: "RestGenSchema", dependencies: ["CYaml", "RestGenJSON"]),
        .target(name: "RestGenEmit", dependencies: ["RestGenSchema"]),

        // Tests.
        .target(name: "StubServer", path: "Tests/StubServer"),
        .testTarget(name: "MustacheTests", dependencies: ["RestGenEmit"]),
        .testTarget(name: "RestGenClientTests", dependencies: ["RestGenRuntime", "StubServer"]),
    ]
)
