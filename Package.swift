// swift-tools-version:6.2
import PackageDescription

let package = Package(
    name: "restgen",
    platforms: [.macOS(.v14), .iOS(.v17)],
    targets: [
        .target(name: "RestGenEmit"),
        .testTarget(name: "MustacheTests", dependencies: ["RestGenEmit"]),
    ]
)
