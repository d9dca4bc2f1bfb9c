import Foundation
import RestGenJSON
import RestGenSchema
import RestGenTestSupport
import Testing

@testable import RestGenOpenAPI

/// Holds every resolved route to the operation that it came from, which is read here afresh.
@Suite(.enabled(if: Project.corpus != nil), .serialized) struct FaithfulnessTests {
    private static let documents: [URL] =
        Project.corpus.map { corpus in
            Project.entries(of: corpus.appendingPathComponent("openapi"))
                + Project.entries(of: corpus.appendingPathComponent("recordings/django"))
                .filter { $0.lastPathComponent.hasPrefix("openapi") }
        } ?? []

    @Test(arguments: documents) func everyOperationIsARouteThatSendsWhatItDeclares(file: URL) throws {
        let bytes = Array(try Data(contentsOf: file))
        let imported = ImportedDocument(bytes: bytes, path: file.lastPathComponent)
        let api = try imported.api
        let reader = DocumentReader(reporter: Reporter()) { _ in bytes }
        let root = try #require(reader.document(at: file.lastPathComponent))
        let context = ImportContext(root: root, documents: reader, reporter: Reporter())
        let types = TypeTranslator(context: context)
        var routes = Dictionary(grouping: api.allRoutes) { "\($0.method.rawValue) \(blanked($0.path.description))" }
        let base = context.isSwagger2 && root["host"] == nil ? root["basePath"]?.text ?? "" : ""
        for path in root["paths"]?.entries ?? [] {
            for entry in path.value.entries ?? [] where Route.Method.standard.contains(Route.Method(named: entry.key)) {
                let address =
                    "\(entry.key.uppercased()) \(base)\(blanked(String(path.key.prefix { $0 != "?" && $0 != "#" })))"
                let parameters = [path.value, entry.value].flatMap { $0["parameters"]?.items ?? [] }.compactMap(
                    context.resolve)
                func names(in place: String) -> Set<String> {
                    Set(parameters.filter { $0["in"]?.text == place }.compactMap { $0["name"]?.text })
                }
                let fixed = path.key.split(separator: "?").dropFirst().map { String($0.prefix { $0 != "=" }) }
                var query = names(in: "query").union(fixed)
                for parameter in parameters where parameter["in"]?.text == "query" && parameter["style"] == nil {
                    guard let schema = parameter["schema"].flatMap(context.resolve),
                        (schema["anyOf"]?.items?.first ?? schema)["type"]?.text == "object", schema["properties"] != nil
                    else { continue }
                    query.remove(parameter["name"]?.text ?? "")
                    query.formUnion(schema["properties"]?.entries?.map(\.key) ?? [])
                }
                guard let index = routes[address]?.firstIndex(where: { self.query(of: $0, in: api) == query }),
                    let route = routes[address]?.remove(at: index)
                else {
                    Issue.record("no route is \(address) with \(query.sorted())")
                    continue
                }
                let headers = Set(names(in: "header").map { $0.lowercased() }).subtracting(["accept", "content-type"])
                #expect(Set(route.headerParameters.map { $0.wireName.lowercased() }) == headers, "\(address)")
                // A required parameter of the pages gets the value for the first.
                let paging = [route.result?.pagination?.parameter, route.result?.pagination?.sizeParameter]
                let others = route.query.filter { !fixed.contains($0.wireName) }
                #expect(others.allSatisfy { $0.defaultValue == nil || paging.contains($0.wireName) }, "\(address)")
                let required = parameters.filter { $0["in"]?.text == "query" && $0["required"]?.bool == true }
                #expect(
                    others.count { !$0.type.isOptional } == required.count, "\(address)")

                let offers = entry.value["requestBody"].flatMap(context.resolve)?["content"]?.entries ?? []
                let word = route.body.map { $0.encoding == .form ? "urlencoded" : $0.encoding.rawValue } ?? "/"
                let schema =
                    offers.first { $0.key.contains(word) }?.value["schema"]
                    ?? parameters.first { $0["in"]?.text == "body" }?["schema"]
                guard route.method != .get, var declared = schema.flatMap(types.properties) else { continue }
                if let envelope = route.body?.envelope {
                    #expect(declared.map(\.name) == [envelope.description], "\(address)")
                    declared = declared.first.flatMap { types.properties(of: $0.schema) } ?? []
                }
                declared.removeAll(where: \.isReadOnly)
                let sent = try imported.sentFields(of: route) ?? []
                func key(_ field: Field) -> String {
                    field.path == JSONPath(key: field.name) ? field.name : "\(field.path)"
                }
                #expect(Set(sent.map(key)) == Set(declared.map(\.name)), "\(address)")
                // A patch demands nothing, though a PUT that carries one may.
                if case .patch = route.body?.content { continue }
                let isDraft = route.body?.part == .draft
                let demanded = sent.filter { field in
                    isDraft && field.onDraft != nil ? field.onDraft == .required : !field.type.isOptional
                }
                // A draft may demand a value where the document would take null, and leaves an id to the server.
                let free = declared.filter { $0.isRequired && $0.isNullable || isDraft && $0.name == "id" }.map(\.name)
                #expect(
                    Set(demanded.map(key)).subtracting(free)
                        == Set(declared.filter(\.isRequired).map(\.name)).subtracting(free), "\(address)")
            }
        }
        // What is left are the streams beside whole replies. Only speech is asked for by something other than a Boolean.
        let unflagged = routes.values.joined().filter { $0.result?.flagField == nil }.map(\.name)
        #expect(unflagged == (file.lastPathComponent == "openai.yaml" ? ["createSpeechStream"] : []))
    }

    private func blanked(_ path: String) -> String { path.replacing(/\{[^}]*\}/, with: "{}") }

    private func query(of route: Route, in api: API) -> Set<String> {
        var names: [String?] = route.query.map(\.wireName)
        if route.takesListQuery, let list = route.resource.flatMap(api.resource)?.listQuery {
            names += list.filters.map(\.wireName) + list.parameters.map(\.wireName)
            names += [list.pageSizeParameter, route.result?.pagination?.parameter]
        }
        return Set(names.compactMap { $0 })
    }
}
