// swift-tools-version:6.2
import PackageDescription

// Sources/BlogDemo/Generated comes from Schemas/blog.yaml, so building this needs neither a plugin nor libyaml.
let package = Package(
    name: "BlogDemo",
    platforms: [.macOS(.v14)],
    dependencies: [.package(name: "restgen", path: "../..")],
    targets: [
        .executableTarget(
            name: "BlogDemo",
            dependencies: [
                .product(name: "RestGenRuntime", package: "restgen"), .product(name: "RestGenMock", package: "restgen"),
            ])
    ]
)
