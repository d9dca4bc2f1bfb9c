import Foundation

/// Bytes that travel as a multipart part or as a whole body. Inside JSON they are base64 text.
public struct RESTFile: RESTValue, Codable {
    /// The content.
    public var data: Data
    /// The file name that a multipart part announces.
    public var name: String?
    /// The media type, such as `image/png`.
    public var contentType: String?

    /// A file of these bytes.
    public init(data: Data, name: String? = nil, contentType: String? = nil) {
        self.data = data
        self.name = name
        self.contentType = contentType
    }

    public static var restCoder: RESTCoder<RESTFile> { FileCoder() }
}

private final class FileCoder: RESTCoder<RESTFile>, @unchecked Sendable {
    private let content: RESTCoder<Data> = Data.restCoder

    override func read(from reader: inout WireReader) throws -> RESTFile {
        RESTFile(data: try content.read(from: &reader))
    }

    override func write(_ value: RESTFile, to writer: inout WireWriter) throws {
        guard writer.files != nil else { return try content.write(value.data, to: &writer) }
        let marker = UUID().uuidString
        writer.files?[marker] = value
        writer.json.string(marker)
    }
}
