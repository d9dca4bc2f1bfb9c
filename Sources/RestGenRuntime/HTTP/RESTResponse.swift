import Foundation

/// A server's reply, whatever its status.
public struct RESTResponse: Sendable, CustomStringConvertible {
    /// A client throws for any but 2xx, after its plugins have seen it.
    public var status: Int
    /// URLSession joins the values of a repeated name with commas.
    public var headers: RESTHeaders
    /// Empty if there is none. URLSession has already undone any compression.
    public var content: RESTBody
    /// The URL that answered, after redirects. A client fills it in when its transport does not.
    @RESTBox public var url: URL?
    /// The request that it answers, as that reached the transport.
    var fingerprint: Fingerprint?
    /// The request with its credential, if the reply is not 2xx.
    @RESTBox var refused: RESTRequest?
    /// Where URLSession is still writing its content.
    var pipe: ReplyPipe?
    /// As `RESTRequest.signedAfter`.
    var signedAfter: Int = 0
    /// The JSON that a body of another format stands for.
    var translation: Result<Data, any Error>?

    /// For a transport, a controller, or a plugin that answers by itself.
    public init(status: Int, headers: RESTHeaders = RESTHeaders(), body: Data = Data(), url: URL? = nil) {
        self.init(status: status, headers: headers, content: RESTBody(body), url: url)
    }

    /// A reply that is a file, or that is still arriving.
    public init(status: Int, headers: RESTHeaders = RESTHeaders(), content: RESTBody, url: URL? = nil) {
        (self.status, self.headers, self.content, self.url) = (status, headers, content, url)
    }

    /// The content as bytes. A file is mapped into memory, and a stream has none here.
    public var body: Data {
        get { content.data ?? Data() }
        set { content = RESTBody(newValue) }
    }

    /// Whether the status is 2xx.
    public var isSuccess: Bool { status >= 200 && status < 300 }

    /// The body in the charset that `Content-Type` names: UTF-8 by default, UTF-16 or Latin-1.
    public var text: String {
        let charset = HeaderParameters(headers["Content-Type"] ?? "")["charset"]?.lowercased() ?? ""
        let encodings: [String: String.Encoding] = [
            "iso-8859-1": .isoLatin1, "latin1": .isoLatin1, "windows-1252": .windowsCP1252, "utf-16": .utf16,
            "utf-16le": .utf16LittleEndian, "utf-16be": .utf16BigEndian,
        ]
        if let encoding = encodings[charset], let text = String(data: body, encoding: encoding) { return text }
        return String(decoding: body, as: UTF8.self)
    }

    /// The body as JSON text, whatever format it came in.
    package var json: Data { get throws { try translation?.get() ?? body } }

    /// Reads the body, as JSON or by its route's format. The decoder serves types that are not generated.
    public func decode<Value: Decodable>(_ type: Value.Type, decoder: JSONDecoder? = nil) throws -> Value {
        if decoder == nil, let fast = type as? any RESTModel.Type, let value = try fast.init(json: json) as? Value {
            return value
        }
        return try (decoder ?? JSONDecoder()).decode(type, from: json)
    }

    public var description: String { "status \(status), \(size)" }

    var size: String { content.count.map { "\($0) bytes" } ?? "a stream" }

    var isCompressed: Bool { (headers["Content-Encoding"] ?? "identity") != "identity" }

    /// Rails long answered `head :ok` with one space, so white space counts as nothing.
    package var isEmpty: Bool { body.allSatisfy { $0 == 0x20 || $0 == 0x09 || $0 == 0x0A || $0 == 0x0D } }
}
