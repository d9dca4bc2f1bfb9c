import Foundation
@_exported import RestGenRuntime
@_exported import RestGenStore
import RestGenWire

/// A request as the mock, its controllers and its log see it.
public struct MockRequest: Sendable {
    /// With the path, it chooses the route, also in a request that a controller passes on.
    public var method: RESTMethod
    /// The path and the query as they were sent, still escaped.
    public var target: String
    /// As they were sent, credentials included.
    public var headers: RESTHeaders
    /// Empty if there is none.
    public var body: Data
    /// The scheme and host that links in the reply start with, such as `http://127.0.0.1:8888`.
    public var origin: String
    /// The unescaped value of each placeholder of the route that matched.
    public internal(set) var parameters: [String: String] = [:]
    /// What the route that matched streams, if it does.
    var stream: (result: Blueprint.Reply, catalog: Catalog)?

    /// A request as a front receives it.
    public init(
        method: RESTMethod = .get, target: String, headers: RESTHeaders = RESTHeaders(), body: Data = Data(),
        origin: String = "http://localhost"
    ) {
        (self.method, self.target, self.headers, self.body, self.origin) = (method, target, headers, body, origin)
    }

    /// The target without its query, still escaped.
    public var path: String { queryMark.map { String(decoding: target.utf8[..<$0], as: UTF8.self) } ?? target }

    private var queryMark: String.Index? { target.utf8.firstIndex(of: UInt8(ascii: "?")) }
}

extension MockRequest {
    /// The unescaped values of each query parameter.
    public var query: [String: [String]] { form.fields.reduce(into: [:]) { $0[$1.name, default: []].append($1.text) } }

    /// The body; nil unless it is JSON. Setting it replaces the body.
    public var json: JSONValue? {
        get { try? JSONValue(json: body) }
        set { body = Data((newValue?.description ?? "").utf8) }
    }

    /// The method that a multipart POST stands for, by its `_method` field.
    var methodInForm: RESTMethod? {
        guard method == .post, let type = headers["Content-Type"], type.lowercased().hasPrefix("multipart/form-data"),
            let name = try? FormData(multipart: body, contentType: type).texts("_method").last
        else { return nil }
        return [.put, .patch, .delete].first { $0.rawValue == name.uppercased() }
    }

    var form: FormData { queryMark.map { FormData(urlEncoded: Array(target.utf8[$0...].dropFirst())) } ?? FormData() }
}
