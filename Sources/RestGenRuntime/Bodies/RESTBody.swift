import Foundation

/// The content of a request or a reply: bytes, a file, or a sequence of pieces that can be read once.
public struct RESTBody: AsyncSequence, Sendable {
    public typealias Element = Data

    private enum Storage {
        case bytes(Data)
        indirect case file(URL, owner: TemporaryFile?)
        /// The first reader takes it out, so that a copy of the body does not keep a connection open.
        case sequence(Locked<(@Sendable () -> AsyncIterator)?>)
    }

    private let storage: Storage
    /// How many bytes it has. Nil for a sequence that does not say.
    public let count: Int64?

    /// Bytes in memory.
    public init(_ data: Data) { (storage, count) = (.bytes(data), Int64(data.count)) }

    /// A file, which is read as it is sent. Throws unless it is a regular file that can be read.
    public init(contentsOf url: URL) throws {
        let path = url.resolvingSymlinksInPath().path
        guard url.isFileURL, FileManager.default.isReadableFile(atPath: path),
            let facts = try? FileManager.default.attributesOfItem(atPath: path),
            facts[.type] as? FileAttributeType == .typeRegular
        else {
            let name = url.isFileURL ? url.path : url.withoutQueryOrUser
            throw RESTError(.storage, "'\(name)' is not a file that can be read")
        }
        (storage, count) = (.file(URL(fileURLWithPath: path), owner: nil), (facts[.size] as? NSNumber)?.int64Value)
    }

    /// Pieces that are yet to come. An error among them means that the body was cut.
    public init<Pieces: AsyncSequence & Sendable>(_ pieces: Pieces, count: Int64? = nil) where Pieces.Element == Data {
        let start: @Sendable () -> AsyncIterator = {
            var iterator = pieces.makeAsyncIterator()
            return AsyncIterator { try await iterator.next() }
        }
        (storage, self.count) = (.sequence(Locked(start)), count)
    }

    init(_ file: TemporaryFile, count: Int64) { (storage, self.count) = (.file(file.url, owner: file), count) }

    /// Whether it can be read, and so sent, more than once.
    public var isReplayable: Bool { bytes != nil || fileURL != nil }

    /// All of it, with a file mapped into memory. Nil for a sequence, and for a file that has gone.
    public var data: Data? {
        temporaryFile?.wasMapped.withLock { $0 = true }
        return bytes ?? fileURL.flatMap { try? Data(contentsOf: $0, options: .alwaysMapped) }
    }

    /// Reads all of it into memory. Throws if it has more than `limit` bytes.
    public func collect(upTo limit: Int) async throws -> Data {
        var whole = Data()
        for try await piece in self {
            guard piece.count <= limit - whole.count else { throw RESTError.tooLarge(limit) }
            if whole.isEmpty { whole = piece } else { whole.append(piece) }
        }
        return whole
    }

    /// Gives the pieces in order. Letting go of it closes the file or the connection behind it.
    public struct AsyncIterator: AsyncIteratorProtocol, @unchecked Sendable {
        let read: () async throws -> Data?

        public func next() async throws -> Data? { try await read() }
    }

    public func makeAsyncIterator() -> AsyncIterator {
        switch storage {
        case .bytes(let data):
            var rest = data.isEmpty ? nil : data
            return AsyncIterator { rest.take() }
        case .file:
            let reader = Result { try pieces() }
            return AsyncIterator { try reader.get()() }
        case .sequence(let start):
            return start.withLock { $0.take() }?()
                ?? AsyncIterator { throw RESTError(.invalidRequest, "a body that is a sequence can be read only once") }
        }
    }

    /// Nil unless it is in memory.
    var bytes: Data? { if case .bytes(let data) = storage { data } else { nil } }

    var fileURL: URL? { if case .file(let url, _) = storage { url } else { nil } }

    var temporaryFile: TemporaryFile? { if case .file(_, let owner) = storage { owner } else { nil } }

    /// The same content as it is now; throws if it is the app's file and that has gone.
    func refreshed() throws -> RESTBody {
        if case .file(let url, owner: nil) = storage { try RESTBody(contentsOf: url) } else { self }
    }

    /// A function that gives the next piece of a replayable body.
    func pieces() throws -> () throws -> Data? {
        var rest = bytes
        guard let fileURL else { return { rest.take() } }
        let handle = try FileHandle(forReadingFrom: fileURL)
        return { try drainingPool { try handle.read(upToCount: 1 << 20) }.flatMap { $0.isEmpty ? nil : $0 } }
    }
}

/// On Apple platforms, what a file handle has read would otherwise stay in memory until the loop has ended.
private func drainingPool<Value>(_ work: () throws -> Value) rethrows -> Value {
    #if canImport(ObjectiveC)
        try autoreleasepool(invoking: work)
    #else
        try work()
    #endif
}
