import Foundation
import RestGenOpenAPI
import RestGenSchema
import Testing

extension LoadedSchema {
    /// A schema or an OpenAPI document.
    init(text: String) {
        self = DocumentLoader.load(path: "api.yaml", options: ImportOptions()) { _ in Array(text.utf8) }.schema
    }

    func checked() throws -> API { try #require(api, "\(render(diagnostics))") }

    static func shopText() throws -> String {
        let file = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "shop.restgen.yaml")
        return try String(contentsOf: file, encoding: .utf8)
    }
}
