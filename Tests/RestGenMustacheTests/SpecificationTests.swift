import Foundation
import RestGenEmit
import Testing

private let corpus: String? = ProcessInfo.processInfo.environment["RESTGEN_CORPUS"]

@Suite(.enabled(if: corpus != nil, "needs RESTGEN_CORPUS"))
struct SpecificationTests {
    private struct Module: Decodable {
        let tests: [Example]
    }

    private struct Example: Decodable {
        let name: String
        let data: Context
        let template: String
        let partials: [String: String]?
        let expected: String
    }

    private struct Context: Decodable {
        let value: TemplateValue

        init(from decoder: any Decoder) throws {
            let json = try decoder.singleValueContainer()
            if json.decodeNil() {
                value = .null
            } else if let flag = try? json.decode(Bool.self) {
                value = .bool(flag)
            } else if let text = try? json.decode(String.self) {
                value = .string(text)
            } else if let number = try? json.decode(Decimal.self) {
                value = .string(number.description)
            } else if let items = try? json.decode([Context].self) {
                value = .list(items.map(\.value))
            } else {
                value = TemplateValue(try json.decode([String: Context].self).mapValues(\.value))
            }
        }
    }

    @Test(arguments: ["comments", "delimiters", "interpolation", "inverted", "partials", "sections"])
    func passes(module: String) throws {
        let file = URL(filePath: try #require(corpus)).appending(path: "suites/mustache/\(module).json")
        let examples = try JSONDecoder().decode(Module.self, from: Data(contentsOf: file)).tests
        #expect(!examples.isEmpty)
        for example in examples {
            var templates = example.partials ?? [:]
            templates["(main)"] = example.template
            var renderer = MustacheRenderer(templates: templates)
            #expect(try renderer.render("(main)", with: example.data.value) == example.expected, "\(example.name)")
        }
    }
}
