import Foundation

/// Why a call failed. Its text holds no credentials, no query, and of the reply's body only the server's reason and field names.
public struct RESTError: LocalizedError, CustomStringConvertible, CustomDebugStringConvertible {
    /// The stage at which a call failed.
    #if compiler(>=6.3)
        @nonexhaustive
    #endif
    public enum Kind: Sendable {
        /// Nothing was sent, because the route, a value or the client's set-up is faulty.
        case invalidRequest
        /// The device has no network.
        case offline
        /// No whole reply came in time.
        case timedOut
        /// The connection could not be made, or broke.
        case transport
        /// The credential could not be had or refreshed.
        case authentication
        /// The status is not 2xx.
        case status
        /// A 2xx reply lacks the body that the call needs.
        case emptyBody
        /// A 2xx reply's body is not of the expected type.
        case decoding
        /// The next page cannot be followed.
        case pagination
        /// A file could not be read or written, as when the disk is full.
        case storage
    }

    /// What to branch on. A later release may add kinds.
    public let kind: Kind
    /// The reply, if one came.
    @RESTBox public private(set) var response: RESTResponse?
    /// The error beneath, such as a `URLError` or a `RESTDecodingError`.
    public let cause: (any Error)?
    /// The body as the route's error type, if it is one.
    public internal(set) var payload: (any RESTValue)?
    /// The server's messages for each refused field, by Swift name. A key that names no field stays as it came.
    public internal(set) var fieldErrors: [String: [String]] = [:]
    var message: String
    private let place: String?

    /// For plugins and transports. `message` is shown to people, so it should hold nothing private.
    public init(
        _ kind: Kind, _ message: String, request: RESTRequest? = nil, response: RESTResponse? = nil,
        cause: (any Error)? = nil
    ) {
        self.kind = kind
        self.message = message
        self.place = request?.summary
        self.response = response
        self.cause = cause
    }

    /// Nil when no reply came.
    public var status: Int? { response?.status }

    /// Whether the server says that there is no such thing.
    package var isAbsence: Bool { kind == .status && (status == 404 || status == 410) }

    /// Empty when no reply came.
    public var headers: RESTHeaders { response?.headers ?? RESTHeaders() }

    /// The reply's bytes; empty when no reply came.
    public var body: Data { response?.body ?? Data() }

    /// The body read as JSON, or nil if it is not of this type.
    public func body<Value: Decodable>(as type: Value.Type) -> Value? {
        payload as? Value ?? (try? response?.decode(type))
    }

    public var description: String {
        let fields = fieldErrors.isEmpty ? "" : " (refused: \(fieldErrors.keys.sorted().joined(separator: ", ")))"
        return (place.map { $0 + ": " } ?? "") + message + fields
    }

    public var debugDescription: String { description }

    public var errorDescription: String? { description }
}
