import Foundation

/// Bytes that travel as a multipart part or as a whole body. Inside JSON they are base64 text.
///
/// A large one that a call returns lies in a temporary file, which is removed with the last copy of the value.
public struct RESTFile: RESTValue {
    /// The content, which can be read piece by piece.
    public private(set) var content: RESTBody
    /// The file name that a multipart part announces.
    public var name: String?
    /// The media type, such as `image/png`.
    public var contentType: String?

    /// A file of these bytes.
    public init(data: Data, name: String? = nil, contentType: String? = nil) {
        self.init(content: RESTBody(data), name: name, contentType: contentType)
    }

    /// A file on disk, which is read as it is sent and must stay there until then. Its name and type default to the URL's.
    public init(contentsOf url: URL, name: String? = nil, contentType: String? = nil) throws {
        self.init(
            content: try RESTBody(contentsOf: url), name: name ?? url.lastPathComponent,
            contentType: contentType ?? MediaTypes.type(forExtension: url.pathExtension))
    }

    init(content: RESTBody, name: String?, contentType: String?) {
        (self.content, self.name, self.contentType) = (content, name, contentType)
    }

    /// All of the content. A file on disk is mapped into memory, and is empty here if the app has removed it.
    public var data: Data {
        get { content.data ?? Data() }
        set { content = RESTBody(newValue) }
    }

    /// Puts it at a file URL, in place of any file there. If that fails, what was there is untouched.
    public consuming func write(to url: URL) throws {
        guard url.isFileURL else { throw RESTError(.storage, "'\(url.withoutQueryOrUser)' is not a file URL") }
        let (source, target) = (try content.refreshed().fileURL, url.resolvingSymlinksInPath())
        let bytes = content.bytes
        var temporary = content.temporaryFile
        content = RESTBody(Data())
        // It is moved if nothing else can read it, since the app may change the file that it has been given.
        let canMove = isKnownUniquelyReferenced(&temporary) && temporary?.wasMapped.withLock { $0 } == false
        defer { withExtendedLifetime(temporary) {} }
        let draft = target.deletingLastPathComponent().appending(path: ".restgen-" + UUID().uuidString)
        do {
            if let source, !canMove || rename(source.path, draft.path) != 0 {
                try FileManager.default.copyItem(at: source, to: draft)
            }
            try bytes?.write(to: draft)
            if let mode = try? FileManager.default.attributesOfItem(atPath: target.path)[.posixPermissions] {
                try? FileManager.default.setAttributes([.posixPermissions: mode], ofItemAtPath: draft.path)
            }
            guard rename(draft.path, target.path) == 0 else {
                throw NSError(domain: NSPOSIXErrorDomain, code: Int(errno))
            }
        } catch {
            try? FileManager.default.removeItem(at: draft)
            throw RESTError(writing: "'\(url.path)'", error)
        }
    }

    public static func == (left: RESTFile, right: RESTFile) -> Bool {
        let isOneFile = left.content.fileURL != nil && left.content.fileURL == right.content.fileURL
        return left.name == right.name && left.contentType == right.contentType
            && (isOneFile || left.data == right.data)
    }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(name)
        hasher.combine(contentType)
        hasher.combine(data.prefix(80))
    }

    public static var restCoder: RESTCoder<RESTFile> { FileCoder() }
}

extension RESTFile: Codable {
    private struct Coded: Codable {
        let data: Data
        let name: String?
        let contentType: String?
    }

    public init(from decoder: any Decoder) throws {
        let coded = try Coded(from: decoder)
        self.init(data: coded.data, name: coded.name, contentType: coded.contentType)
    }

    public func encode(to encoder: any Encoder) throws {
        try Coded(data: content.refreshed().data ?? Data(), name: name, contentType: contentType).encode(to: encoder)
    }
}

private final class FileCoder: RESTCoder<RESTFile>, @unchecked Sendable {
    private let content: RESTCoder<Data> = Data.restCoder

    override func read(from reader: inout WireReader) throws -> RESTFile {
        RESTFile(data: try content.read(from: &reader))
    }

    override func write(_ value: RESTFile, to writer: inout WireWriter) throws {
        guard writer.files != nil else {
            return try content.write(value.content.refreshed().data ?? Data(), to: &writer)
        }
        let marker = UUID().uuidString
        writer.files?[marker] = value
        writer.json.string(marker)
    }
}
