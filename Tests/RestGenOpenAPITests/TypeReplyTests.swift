import Foundation
import RestGenJSON
import RestGenSchema
import RestGenTestSupport
import Testing

@testable import RestGenOpenAPI

/// Compiles the models of two large documents, which takes minutes, and has them read real replies.
@Suite(.enabled(if: Project.corpus != nil && ProcessInfo.processInfo.environment["RESTGEN_LARGE"] != nil), .serialized)
struct TypeReplyTests {
    private struct Sample {
        let label: String
        let schema: Node
        let json: JSONValue
    }

    @Test func gitHubModelsReadRecordedReplies() async throws {
        let corpus = try #require(Project.corpus)
        let exchanges = try Project.entries(of: corpus.appendingPathComponent("payloads/github")).flatMap {
            try JSONValue(parsing: String(contentsOf: $0, encoding: .utf8)).array ?? []
        }.compactMap(\.object).filter { $0["response"]?.string == nil }
        let (count, faults) = try await read(corpus.appendingPathComponent("openapi/github.json")) { context in
            exchanges.compactMap { Self.sample(of: $0, in: context) }
        }
        #expect(count == exchanges.count)
        #expect(faults == [])
    }

    @Test func stripeModelsReadItsFixtures() async throws {
        let corpus = try #require(Project.corpus)
        let text = try String(
            contentsOf: corpus.appendingPathComponent("payloads/stripe-fixtures3-2023.json"), encoding: .utf8)
        let fixtures = try #require(try JSONValue(parsing: text).object?["resources"]?.object)
        let (count, faults) = try await read(corpus.appendingPathComponent("openapi/stripe.yaml")) { context in
            fixtures.compactMap { name, json in
                context.root["components"]?["schemas"]?[name].map { Sample(label: name, schema: $0, json: json) }
            }
        }
        #expect(count == fixtures.count)
        // This fixture lacks a key that its own document requires.
        #expect(
            faults.map { $0.hasPrefix("treasury.outbound_payment:") && $0.contains("billing_details") } == [true],
            "\(faults)")
    }

    private static func sample(of exchange: JSONObject, in context: ImportContext) -> Sample? {
        let (method, status) = (exchange["method"]?.string ?? "", exchange["status"]?.description ?? "")
        // GitHub redirects to a repository's number, which the document does not describe.
        let steps = (exchange["path"]?.string ?? "").prefix { $0 != "?" }
            .replacingOccurrences(of: "/repositories/1000", with: "/repos/owner/name").split(separator: "/")
        let path = context.root["paths"]?.entries?.first { path in
            let template = path.key.split(separator: "/")
            return template.count == steps.count && zip(template, steps).allSatisfy { $0 == $1 || $0.hasPrefix("{") }
        }
        guard let path, let reply = path.value[method]?["responses"]?[status].flatMap(context.resolve),
            let schema = reply["content"]?["application/json"]?["schema"], let json = exchange["response"]
        else { return nil }
        return Sample(label: "\(method) \(path.key) \(status)", schema: schema, json: json)
    }

    /// How many samples there were, and a line for each that was not read, or read as an unknown variant.
    private func read(_ document: URL, samples: (ImportContext) -> [Sample]) async throws -> (Int, [String]) {
        var rows: [(sample: Sample, type: String)] = []
        let imported = TypeImport(file: document.path) { translator in
            rows = samples(translator.context).map {
                ($0, translator.type(of: $0.schema, named: "Reply", use: .reply).expression)
            }
        }
        let calls = rows.enumerated().map { index, row in
            let type = row.type.replacingOccurrences(of: "list<", with: "Array<")
            return "read(\(type).self, \"\(row.sample.label)\", \(index + 1))\n"
        }
        let main = """
            import Foundation
            import RestGenRuntime

            func hasUnknownVariant(_ value: Any) -> Bool {
                Mirror(reflecting: value).children.contains {
                    (value is any RESTUnion && $0.label == "unknown") || hasUnknownVariant($0.value)
                }
            }

            func read<Value: RESTValue>(_ type: Value.Type, _ label: String, _ argument: Int) {
                do {
                    let value = try Value(json: Data(CommandLine.arguments[argument].utf8))
                    if hasUnknownVariant(value) { print(label + ": unknown variant") }
                } catch {
                    print("\\(label): \\(error)".split(separator: "\\n").joined(separator: " "))
                }
            }

            """
        let compiler = try SwiftCompiler(sources: [imported.models(), ("main.swift", main + calls.joined())])
        try #require(await compiler.build() == "")
        let outcome = try await compiler.run(rows.map(\.sample.json.description))
        try #require(outcome.status == 0, "\(outcome.output)")
        return (rows.count, outcome.output.split(separator: "\n").map(String.init))
    }
}
