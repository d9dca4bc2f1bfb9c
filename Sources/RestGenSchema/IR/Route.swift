import RestGenJSON

/// One request that the API accepts, with every convention applied.
package struct Route: Sendable {
    package enum Kind: Hashable, Sendable {
        case action(Action)
        /// Lists a parent's children. It is the child's route, named `listBy<Relation>` after its `belongsTo`.
        case nestedList(relation: String, parent: TypeID)
        /// Creates a child under its parent, and is named `createFor<Relation>`.
        case nestedCreate(relation: String, parent: TypeID)
        case custom
    }

    package enum Method: String, CaseIterable, Sendable {
        case get = "GET"
        case post = "POST"
        case put = "PUT"
        case patch = "PATCH"
        case delete = "DELETE"
        case head = "HEAD"
        case options = "OPTIONS"
        case trace = "TRACE"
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

    package var name: String
    package var swiftName: String?
    package var kind: Kind
    /// The model of the resource that it belongs to.
    package var resource: TypeID?
    /// The name of its group, if it is in one.
    package var group: String?
    package var method: Method
    /// Relative to the base URL, with the suffix applied.
    package var path: PathTemplate
    /// One for each placeholder, in the path's order.
    package var pathParameters: [PathParameter] = []
    /// Whether it takes the resource's `ListQuery`, besides `query`.
    package var takesListQuery: Bool = false
    package var query: [Parameter] = []
    package var headerParameters: [Parameter] = []
    package var headers: [Header] = []
    package var body: RouteBody?
    /// Nil when the reply's body is ignored, as for `delete` and `exists`.
    package var result: RouteResult?
    /// A recipe other than `standard`. The body and the result each say whether it applies to them.
    package var recipe: String?
    package var auth: RouteAuth = .none
    /// Whether the schema says `auth: none`, as against saying nothing.
    package var declinesAuth: Bool = false
    package var errorType: TypeReference?
    package var fieldErrors: FieldErrors = FieldErrors()
    package var validationStatus: Int = 422
    /// What the mock answers: unless given, 201 for a create, 204 without a result, else 200.
    package var status: Int = 200
    /// The mock's result in wire form, without the envelope.
    package var example: JSONValue?
    /// Whether the server keeps what a PUT leaves out.
    package var merges: Bool = false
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
