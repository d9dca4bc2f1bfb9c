// swift-tools-version:6.2
import PackageDescription

/// `make bench` generates its sources. The plugin would need a second release build of the generator.
func benchmark(_ name: String, _ products: String...) -> Target {
    .executableTarget(
        name: name, dependencies: products.map { .product(name: $0, package: "restgen") }, exclude: ["restgen.yaml"])
}

let package = Package(
    name: "Benchmarks",
    platforms: [.macOS(.v14)],
    dependencies: [.package(name: "restgen", path: "..")],
    targets: [
        benchmark("CodingBenchmark", "RestGenRuntime"),
        benchmark("ReplyBenchmark", "RestGenRuntime"),
        benchmark("TransferBenchmark", "RestGenRuntime"),
        benchmark("LiveBenchmark", "RestGenLive", "RestGenSQLite"),
        benchmark("MockBenchmark", "RestGenMock", "RestGenSQLite"),
    ]
)
