// swift-tools-version:6.2
import PackageDescription

let package = Package(
    name: "Storefront",
    platforms: [.macOS(.v14)],
    dependencies: [.package(name: "restgen", path: "../..")],
    targets: [
        .executableTarget(
            name: "Storefront",
            dependencies: [.product(name: "RestGenRuntime", package: "restgen")],
            plugins: [.plugin(name: "RestGenPlugin", package: "restgen")])
    ]
)
