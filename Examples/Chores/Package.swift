// swift-tools-version:6.2
import PackageDescription

let package = Package(
    name: "Chores",
    platforms: [.macOS(.v14), .iOS(.v17)],
    dependencies: [.package(name: "restgen", path: "../..")],
    targets: [
        .executableTarget(
            name: "Chores",
            dependencies: [
                .product(name: "RestGenLive", package: "restgen"), .product(name: "RestGenMock", package: "restgen"),
                .product(name: "RestGenSQLite", package: "restgen"),
            ],
            plugins: [.plugin(name: "RestGenPlugin", package: "restgen")]),
        .testTarget(name: "ChoresTests", dependencies: ["Chores"]),
    ]
)
