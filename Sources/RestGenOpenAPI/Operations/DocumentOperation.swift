import RestGenJSON
import RestGenSchema

/// One operation, with its references followed and the differences between the versions of OpenAPI gone.
struct DocumentOperation {
    struct Parameter {
        let name: String
        /// `path`, `query`, `header`, `cookie`, `querystring`, or Swagger's `body` and `formData`.
        let place: String
        let node: Node
        let schema: Node?
        let isRequired: Bool
    }

    struct Payload {
        enum Kind {
            case json, form, multipart, text, binary, stream
        }

        var mediaType: String
        var kind: Kind
        var schema: Node?
        /// Of a stream, the schema of one item, where the document sets that apart.
        var itemSchema: Node?
        var isRequired: Bool = true
        /// The route's `parts`.
        var parts: [(String, Node?)] = []
        /// Whether it is offered as Django REST framework offers a body.
        var isDjangos: Bool = false
        /// Whether it travels as XML. Its kind is then `json`, since it has the same models.
        var isXML: Bool = false
        var location: SourceLocation
    }

    struct Reply {
        let status: String
        let payload: Payload?
        let headers: [String]
        var headerEntries: [Node.Entry] = []
    }

    /// Its position in the document, which identifies it.
    let index: Int
    let method: String
    let node: Node
    let location: SourceLocation
    let servers: Node?
    @RESTBox var address: OperationAddress
    var parameters: [Parameter]
    @RESTBox var body: Payload?
    var successes: [Reply] = []
    var failures: [Reply] = []
    /// The stream that it offers in place of its `successes`.
    @RESTBox var otherStream: Reply?
    /// Its server, if that is not the base URL's.
    var baseURL: String?
    /// Whether an earlier operation has the same method, path shape and prose.
    var hasTwin: Bool = false
    var group: String?
    /// Unique within the group.
    var name: String = ""
    /// Unique within the document; inline types are named after it.
    var stem: String = ""

    var id: String? { node["operationId"]?.text }
    /// Its reply, if that is always a stream.
    var stream: Payload? { successes.first?.payload.flatMap { $0.kind == .stream ? $0 : nil } }
    var tags: [String] { node["tags"]?.items?.compactMap(\.text) ?? [] }

    /// Its successes decide, or if none of them has a model, its failures.
    var repliesInXML: Bool {
        let models = [successes, failures].map { $0.compactMap(\.payload).filter { $0.kind == .json } }
        return models.first { !$0.isEmpty }?.contains(where: \.isXML) ?? false
    }

    /// The schema of the reply, if every success has the same one, in JSON.
    func soleReply(_ shapes: SchemaInspector) -> Node? {
        guard let first = successes.first?.payload?.schema else { return nil }
        let isShared = successes.allSatisfy { reply in
            reply.payload?.kind == .json && reply.payload?.schema.flatMap(shapes.core) === shapes.core(first)
        }
        return isShared ? first : nil
    }
}
