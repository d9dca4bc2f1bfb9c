import RestGenJSON

/// One request that the API accepts, with every convention applied.
package struct Route: WireHolder, Sendable {
    package struct Method: Hashable, Sendable {
        package static let get: Method = Method(named: "GET")
        package static let post: Method = Method(named: "POST")
        package static let put: Method = Method(named: "PUT")
        package static let patch: Method = Method(named: "PATCH")
        package static let delete: Method = Method(named: "DELETE")
        package static let head: Method = Method(named: "HEAD")
        package static let options: Method = Method(named: "OPTIONS")
        package static let trace: Method = Method(named: "TRACE")
        package static let query: Method = Method(named: "QUERY")
        /// Those that a schema need not declare.
        package static let standard: [Method] = [.get, .post, .put, .patch, .delete, .head, .options, .trace, .query]

        /// An HTTP token in upper case.
        package let rawValue: String

        package init(named name: String) { rawValue = name.uppercased() }

        /// Whether HTTP defines it to change nothing.
        package var isSafe: Bool { [.get, .head, .options, .trace, .query].contains(self) }
    }

    /// Spelled as the cases of `URLRequest.CachePolicy`.
    package enum CachePolicy: String, CaseIterable, Sendable {
        case useProtocolCachePolicy, reloadIgnoringLocalCacheData, reloadIgnoringLocalAndRemoteCacheData
        case returnCacheDataElseLoad, returnCacheDataDontLoad, reloadRevalidatingCacheData
    }

    /// A header with a fixed value. The name is an HTTP token and the value has no control character.
    package struct Header: Hashable, Sendable {
        package var name: String
        package var value: String

        /// Whether `text` is an HTTP token.
        package static func isName(_ text: String) -> Bool {
            !text.isEmpty && !text.hasByte { !$0.isLetterOrDigit && !"!#$%&'*+-.^_`|~".utf8.contains($0) }
        }
    }

    package var wire: Blueprint.Route
    /// Without the name of its group.
    package var name: String
    package var swiftName: String?
    /// The model of the resource that it belongs to.
    package var resource: TypeID?
    /// The name of its group, if it is in one.
    package var group: String?
    package var method: Method
    /// One for each placeholder, in the path's order.
    package var pathParameters: [PathParameter] = []
    /// Whether it takes the resource's `ListQuery`, besides `query`.
    package var takesListQuery: Bool = false
    /// Whether it is the `get` of a resource with a relation to include. A list takes those in its `ListQuery`.
    package var takesInclude: Bool = false
    /// Nil unless it speaks JSON:API, if only in its errors.
    @RESTBox package var jsonAPI: JSONAPILayout.Bodies?
    package var query: [Parameter] = []
    /// Its cookies are among them.
    package var headerParameters: [Parameter] = []
    package var replyHeaders: [Parameter] = []
    package var headers: [Header] = []
    @RESTBox package var body: RouteBody? {
        didSet { wire.body = body?.wire }
    }
    /// Nil when the reply's body is ignored, as for `delete` and `exists`.
    @RESTBox package var result: RouteResult? {
        didSet { wire.result = result?.wire }
    }
    /// A recipe other than `standard`. The body and the result each say whether it applies to them.
    package var recipe: String?
    /// Whether the schema says `auth: none`, as against saying nothing.
    package var declinesAuth: Bool = false
    package var errorType: TypeReference?
    /// Whether the server keeps what a PUT leaves out.
    package var merges: Bool = false
    /// Whether the server refuses keys that the body does not declare.
    package var isClosed: Bool = false
    /// A server of its own.
    package var baseURL: String?
    package var port: Int?
    /// Seconds; finite and positive.
    package var timeout: Double?
    package var cachePolicy: CachePolicy?
    package var doc: String?
    package var deprecation: Deprecation?
    package var location: SourceLocation
}
