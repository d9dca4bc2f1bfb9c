import Foundation
import RestGenTestSupport

/// A parser, with what must hold of it for any input.
struct FuzzTarget: Sendable, CustomStringConvertible {
    static let all: [FuzzTarget] = [
        .json, .model, .decoder, .path, .route, .type, .mustache, .date, .http, .stream, .form, .header, .pattern,
        .blueprint,
        .mock, .yaml, .schema, .openAPI, .infer, .xml, .jsonAPI,
    ]

    let name: String
    /// The longest input that the fuzzer makes, in bytes.
    var maxLength: Int = 256
    /// Whether inputs are YAML or JSON, which are mostly mutated as trees.
    var isTree: Bool = false
    /// What the fuzzer would take long to spell by chance.
    var words: [String] = []
    let seeds: @Sendable () throws -> [String]
    /// Throws if a property is broken. To refuse the input breaks none.
    let check: @Sendable (Data) throws -> Void

    var description: String { name }

    /// The seeds, and each input that once broke this target.
    func inputs() throws -> [Data] {
        let findings = Project.entries(of: Project.root.appendingPathComponent("Fuzz/Findings/" + name))
        return try seeds().map { Data($0.utf8) } + findings.map { try Data(contentsOf: $0) }
    }

    /// The text of each file with this ending, at any depth below some folders of the checkout.
    static func texts(ending: String, below folders: String...) throws -> [String] {
        try folders.flatMap { Project.files(below: Project.root.appendingPathComponent($0)) }
            .filter { $0.path.hasSuffix(ending) }.map { try Data(contentsOf: $0).text }
    }
}
