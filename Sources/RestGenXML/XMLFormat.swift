import Foundation
import RestGenRuntime
import RestGenWire

/// The bodies of one route. A root element stands for the whole of the JSON, envelope and all.
struct XMLFormat: RESTBodyFormat {
    private struct Document {
        let root: XMLNaming
        let layout: Layout
        let types: TypeLayouts
        /// The key under which the JSON has what the root holds.
        var rootKey: String?
        var patchDepth: Int?
    }

    private let request: Document?
    private let reply: Document?
    private let error: Document?
    private let replyType: String
    private let validationStatus: Int
    private let errorSentences: ErrorSentences?

    init(_ route: Blueprint.Route, xml: Blueprint.XMLBodies, sent: TypeLayouts, received: TypeLayouts) {
        let body = route.body.map { Layout.shape($0.shape.unwrapped, recipe: $0.recipe) } ?? .untyped
        let envelope = (route.body?.envelope?.steps ?? []).dropFirst(route.xmlRootKey == nil ? 0 : 1)
        request = xml.request.map {
            Document(
                root: $0, layout: Layout([.init(steps: envelope, layout: body)], style: xml.style), types: sent,
                rootKey: route.xmlRootKey,
                patchDepth: route.body?.part == .patch && route.method != "PUT" ? envelope.count : nil)
        }
        reply = xml.reply.map {
            Document(root: $0, layout: route.result.map { Self.layout(of: $0, xml.style) } ?? .untyped, types: received)
        }
        error = xml.error.map {
            Document(root: $0, layout: .shape(route.errorShape ?? .scalar(.json)), types: received)
        }
        (replyType, validationStatus) = (xml.mediaType, route.validationStatus)
        let keys: [String] = if case .object(let members) = sent.form(of: body) { members.all.map(\.key) } else { [] }
        errorSentences = route.hasXMLErrorSentences ? ErrorSentences(keys: keys) : nil
    }

    private static func layout(of result: Blueprint.Reply, _ style: XMLStyle) -> Layout {
        let pages = result.pagination
        let facts: [(Pagination.Source?, ScalarType)] = [
            (pages?.total, .int), (pages?.pages, .int), (pages?.more, .bool), (pages?.last, .bool),
        ]
        var entries = [
            Layout.Entry(
                steps: (result.envelope?.steps ?? [])[...], layout: .shape(result.shape, recipe: result.recipe))
        ]
        for case (.body(let path), let scalar) in facts {
            entries.append(Layout.Entry(steps: path.steps[...], layout: .shape(.optional(.scalar(scalar)))))
        }
        return Layout(entries, style: style)
    }

    func mediaType(of role: RESTBodyRole) -> String {
        document(role) == nil ? "application/json" : role == .request ? "application/xml" : replyType
    }

    func json(from body: Data, contentType: String?, as role: RESTBodyRole) throws -> Data {
        // A gateway in front of the server may refuse in JSON.
        let isJSON = contentType?.prefix { $0 != ";" && $0 != " " }.lowercased().hasSuffix("json") == true
        guard let document = document(role), !isJSON else { return body }
        let root = try TreeBuilder.root(of: body)
        if case .error(let status) = role, let errorSentences, let sentences = ErrorSentences.sentences(in: root) {
            let listed: JSONValue = ["errors": .array(sentences.map(JSONValue.string))]
            return try (status == validationStatus ? errorSentences.messagesByKey(sentences) : listed).jsonData()
        }
        let reader = ElementReader(types: document.types, patchDepth: document.patchDepth)
        let value = try DeepRecursion.run { try reader.value(of: root, as: document.layout, $0) }
        return try (document.rootKey.map { .object([$0: value]) } ?? value).jsonData()
    }

    func body(from json: Data, as role: RESTBodyRole) throws -> Data {
        guard let document = document(role) else { return json }
        let value = try JSONValue(json: json)
        if role == .error(status: validationStatus), errorSentences != nil,
            let sentences = ErrorSentences.sentences(in: value)
        {
            return try ElementWriter.document(
                .array(sentences.map(JSONValue.string)), as: .untyped, root: XMLNaming(name: "errors"),
                types: document.types)
        }
        return try ElementWriter.document(
            document.rootKey.flatMap { value[$0] } ?? value, as: document.layout, root: document.root,
            types: document.types, patchDepth: document.patchDepth)
    }

    private func document(_ role: RESTBodyRole) -> Document? {
        switch role {
        case .request: request
        case .reply: reply
        case .error: error
        }
    }
}
