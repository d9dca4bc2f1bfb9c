// swift-tools-version:6.2
import PackageDescription

let package = Package(
    name: "Benchmarks",
    platforms: [.macOS(.v14)],
    dependencies: [.package(name: "restgen", path: "..")],
    targets: [
        .executableTarget(
            name: "CodingBenchmark", dependencies: [.product(name: "RestGenRuntime", package: "restgen")],
            plugins: [.plugin(name: "RestGenPlugin", package: "restgen")]),
        .executableTarget(
            name: "ReplyBenchmark", dependencies: [.product(name: "RestGenRuntime", package: "restgen")],
            plugins: [.plugin(name: "RestGenPlugin", package: "restgen")]),
        .executableTarget(
            name: "LiveBenchmark", dependencies: [.product(name: "RestGenLive", package: "restgen")],
            plugins: [.plugin(name: "RestGenPlugin", package: "restgen")]),
        .executableTarget(
            name: "MockBenchmark",
            dependencies: [
                .product(name: "RestGenMock", package: "restgen"), .product(name: "RestGenSQLite", package: "restgen"),
            ], plugins: [.plugin(name: "RestGenPlugin", package: "restgen")]),
    ]
)
