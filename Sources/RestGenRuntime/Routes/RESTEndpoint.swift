import Foundation

/// All that there is to know about one call, as plain data. Each modifier returns a changed copy.
///
/// Modifiers never fail. A value that cannot be sent, such as `..` in a path, is thrown by the client.
public struct RESTEndpoint: RESTEndpointRoute {
    enum AuthNeed { case required, optional, never }

    public internal(set) var method: RESTMethod = .get
    var template: PathTemplate = PathTemplate(literal: "")
    var parameters: FormFields = FormFields()
    var headers: RESTHeaders = RESTHeaders()
    var cookies: FormFields = FormFields()
    var body: RequestBody?
    /// How a form or a multipart body is written. It has no fields until the request is made.
    var form: FormFields = FormFields(writesEmpties: true)
    var bodyFormat: any RESTBodyFormat = RESTJSONFormat()
    var requestPath: JSONPath?
    var replyPath: JSONPath?
    var listIsOptional: Bool = false
    var anyRecipe: AnyRecipe?
    var portNumber: Int?
    var reception: RESTRequest.Reception = .whole
    var timeLimit: TimeInterval?
    var caching: RESTCachePolicy?
    var authNeed: AuthNeed = .optional
    var authSchemes: [RESTAuthScheme] = []
    var errorType: (any RESTValue.Type)?
    var errorShape: FieldErrorShape = FieldErrorShape()
    var modelType: (any RESTModel.Type)?
    @RESTBox var paging: Paging?
    var effect: Delivery.Effect?
    /// Whether the reply is a record of `modelType`, or a list of them, although it has no `effect` to say so.
    var givesRecords: Bool = false
    var includes: [RESTRelation] = []
    var includeParameters: FormFields = FormFields()
    /// The relation that it lists, which an earlier reply may have included.
    var link: LinkName?
    var idempotency: (header: String, lifetime: Double)?
    @RESTBox var fault: RESTError?
    var secretNames: Set<String> = []
    var ownServer: (baseURL: String, usualBaseURL: String?)?
    var recordWrite: RecordWrite = RecordWrite()

    /// A GET of the base URL, which sends the client's credential if there is one.
    public init() {}

    public var endpoint: RESTEndpoint { self }

    /// The path with its placeholders filled in and escaped.
    public var path: String { template.path }

    public var requiresAuth: Bool { authNeed == .required }

    /// Sets any method, and a path whose `{placeholders}` take the values in order.
    public func request(_ method: RESTMethod, _ path: String, _ values: any RESTValue...) -> RESTEndpoint {
        route(method, path, values)
    }

    /// A GET of a path whose `{placeholders}` take the values in order.
    public func get(_ path: String, _ values: any RESTValue...) -> RESTEndpoint { route(.get, path, values) }

    /// A HEAD of a path whose `{placeholders}` take the values in order.
    public func head(_ path: String, _ values: any RESTValue...) -> RESTEndpoint { route(.head, path, values) }

    /// A POST to a path whose `{placeholders}` take the values in order.
    public func post(_ path: String, _ values: any RESTValue...) -> RESTEndpoint { route(.post, path, values) }

    /// A PUT to a path whose `{placeholders}` take the values in order.
    public func put(_ path: String, _ values: any RESTValue...) -> RESTEndpoint { route(.put, path, values) }

    /// A PATCH of a path whose `{placeholders}` take the values in order.
    public func patch(_ path: String, _ values: any RESTValue...) -> RESTEndpoint { route(.patch, path, values) }

    /// A DELETE of a path whose `{placeholders}` take the values in order.
    public func delete(_ path: String, _ values: any RESTValue...) -> RESTEndpoint { route(.delete, path, values) }

    /// Sets a header, with commas between the items of a list. Nil changes nothing.
    public func header(_ name: String, _ value: any RESTValue) -> RESTEndpoint {
        with("the header '\(name)'") {
            if let text = try value.parameterTexts() { $0.headers[name] = text.joined(separator: ",") }
        }
    }

    /// Sets a header to an object: `r,9` in the style `pairs`, `r=9` in `flat`, or JSON text.
    public func header(_ name: String, _ value: any RESTValue, style: RESTListStyle) -> RESTEndpoint {
        with("the header '\(name)'") {
            var form = FormFields()
            try form.add(name, value, style: style)
            let texts = form.fields.map { (style == .flat ? $0.name + "=" : "") + $0.texts.joined(separator: ",") }
            if !texts.isEmpty { $0.headers[name] = texts.joined(separator: ",") }
        }
    }

    /// Adds a cookie. Nil and an empty list are left out.
    public func cookie(_ name: String, _ value: any RESTValue, style: RESTListStyle = .repeat) -> RESTEndpoint {
        with("the cookie '\(name)'") { try $0.cookies.add(name, value, style: style) }
    }

    /// Replaces the port of the client's base URL.
    public func port(_ number: Int) -> RESTEndpoint { with { $0.portNumber = number } }

    /// Sends the call to a server of its own, unless the client has another base URL than `usualBaseURL`.
    public func baseURL(_ text: String, insteadOf usualBaseURL: String?) -> RESTEndpoint {
        with { $0.ownServer = (text, usualBaseURL) }
    }

    /// Names the headers, parameters and keys of bodies that logs hide and that no other origin is sent.
    public func secrets(_ names: String...) -> RESTEndpoint { with { $0.secretNames.formUnion(names) } }

    /// Limits the whole of each attempt, from connecting to the last byte. For a stream, it limits each silence.
    public func timeout(_ seconds: TimeInterval) -> RESTEndpoint { with { $0.timeLimit = seconds } }

    /// Replaces the session's cache policy.
    public func cachePolicy(_ policy: RESTCachePolicy) -> RESTEndpoint { with { $0.caching = policy } }

    /// Says that the route needs a credential, and each way in which one can travel. The client holds the credential.
    public func auth(_ scheme: RESTAuthScheme, _ others: RESTAuthScheme...) -> RESTEndpoint {
        authorizing(.required, [scheme] + others)
    }

    /// Sends the client's credential if it has one that fits.
    public func optionalAuth(_ scheme: RESTAuthScheme, _ others: RESTAuthScheme...) -> RESTEndpoint {
        authorizing(.optional, [scheme] + others)
    }

    /// Sends no credential, and never starts a refresh.
    public func noAuth() -> RESTEndpoint { authorizing(.never, []) }

    private func authorizing(_ need: AuthNeed, _ schemes: [RESTAuthScheme]) -> RESTEndpoint {
        with {
            $0.authNeed = need
            $0.authSchemes = schemes
        }
    }

    package func route(_ method: RESTMethod, _ path: String, _ values: [any RESTValue]) -> RESTEndpoint {
        with {
            $0.method = method
            $0.template = PathTemplate(path, values: values)
        }
    }

    /// A changed copy, which remembers its first failure for the client to throw.
    func with(_ subject: String = "the route", _ change: (inout RESTEndpoint) throws -> Void) -> RESTEndpoint {
        var copy = self
        do {
            try change(&copy)
        } catch {
            copy.fault = fault ?? RESTError(.invalidRequest, "\(subject) cannot be sent: \(error)", cause: error)
        }
        return copy
    }
}
