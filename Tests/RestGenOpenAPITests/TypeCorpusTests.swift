import Foundation
import RestGenSchema
import RestGenTestSupport
import Testing

@testable import RestGenOpenAPI

@Suite(.enabled(if: Project.corpus != nil), .serialized) struct TypeCorpusTests {
    private static let documents: [String] = (Project.corpus.map { [$0] } ?? []).flatMap { corpus in
        Project.entries(of: corpus.appendingPathComponent("openapi"))
            + Project.entries(of: corpus.appendingPathComponent("recordings/django")).filter {
                $0.lastPathComponent.hasPrefix("openapi")
            }
    }.map(\.path)

    @Test(arguments: documents) func everySchemaBecomesACheckedType(path: String) throws {
        let imported = TypeImport(file: path) { translator in
            Self.useEverySchema(with: translator)
            translator.declareAllComponents()
        }
        let models = try imported.models()
        #expect(models.text.contains("RESTModel"))
        #expect(imported.summary.fallbacks * 50 < imported.summary.fields)
    }

    private static func useEverySchema(with translator: TypeTranslator) {
        for path in translator.context.root["paths"]?.entries ?? [] {
            for operation in path.value.entries ?? [] {
                let name = operation.value["operationId"]?.text ?? operation.key + path.key
                func use(_ holder: Node?, _ part: String, _ use: Use) {
                    guard let holder = holder.flatMap(translator.context.resolve) else { return }
                    let bodies = holder["content"]?.entries?.map { ($0.key, $0.value) } ?? [("", holder)]
                    for (media, body) in bodies {
                        guard let schema = body["schema"] else { continue }
                        _ = translator.type(
                            of: schema, named: name + " " + part, use: media.contains("form") ? .form : use)
                    }
                }
                use(operation.value["requestBody"], "body", .request)
                for reply in operation.value["responses"]?.entries ?? [] { use(reply.value, "reply", .reply) }
                for parameter in operation.value["parameters"]?.items ?? [] { use(parameter, "parameter", .parameter) }
            }
        }
    }
}
