import Foundation

/// Gathers a file, and gets the rest of it when its connection breaks.
struct Download {
    /// How often it starts again from the top, and how often in a row it asks without getting anything.
    private static let attempts: Int = 3

    @RESTBox private var request: RESTRequest
    /// The reply that the first byte came in.
    @RESTBox private var head: RESTResponse?
    private var total: Int64?
    private let spool: Locked<Spool> = Locked(Spool())
    private var starts: Int = 0

    init(_ request: RESTRequest) { self.request = request }

    private var count: Int64 { spool.withLock { $0.count } }

    /// Returns one reply with all of the file, or a refusal.
    mutating func run(_ send: (RESTRequest) async throws -> RESTResponse) async throws -> RESTResponse {
        var failures = 0
        while true {
            let before = (starts, count)
            do {
                return try await attempt(send)
            } catch let error as URLError where head != nil && request.method == .get {
                failures = before == (starts, count) ? failures + 1 : 0
                guard failures <= Self.attempts, validator != nil || starts < Self.attempts else { throw error }
                if failures > 0 { try await Task.sleep(for: .milliseconds(250 << failures)) }
            }
        }
    }

    private mutating func attempt(_ send: (RESTRequest) async throws -> RESTResponse) async throws -> RESTResponse {
        var asked = request
        if let validator { (asked.headers["Range"], asked.headers["If-Range"]) = ("bytes=\(count)-", validator) }
        var reply = try await send(asked)
        var isRest = validator != nil && (reply.status == 206 || reply.status == 416)
        if isRest, !continuesFile(reply) {
            // Until a new start has come, what is held must not be asked after again.
            head?.headers = RESTHeaders()
            isRest = false
            reply = try await send(request)
        }
        guard reply.isSuccess else { return reply }
        let pieces = reply.content
        if !isRest {
            starts += 1
            guard starts <= Self.attempts else {
                throw RESTError(.transport, "the download was cut, and had to start again each time", request: request)
            }
            (head, total) = (reply, pieces.count)
            spool.withLock { $0 = Spool() }
        }
        // A little that is compressed can inflate to a great deal.
        let isPacked = reply.isCompressed
        let limit = isPacked ? Int64(request.maximumReplySize) : request.maximumFileSize
        let tooLarge: RESTError = isPacked ? .tooLarge(request.maximumReplySize) : .fileTooLarge(limit)
        guard total ?? 0 <= limit else { throw tooLarge }
        try reply.pipe?.divert { [spool, total, request] piece in
            let count = try spool.withLock { spool in
                guard Int64(piece.count) <= limit - spool.count else { throw tooLarge }
                try spool.append(piece)
                return spool.count
            }
            request.meter?.received(count, of: total)
        }
        for try await _ in pieces {}
        guard count == total ?? count else { throw URLError(.networkConnectionLost) }
        reply = head ?? reply
        (reply.content, reply.pipe) = (spool.withLock { $0.body }, nil)
        return reply
    }

    /// What names this version of the file, if the rest of it can be asked for.
    private var validator: String? {
        guard let head, head.status == 200, !head.isCompressed, count > 0 else { return nil }
        if let tag = head.headers["ETag"] { return tag.hasPrefix("W/") ? nil : tag }
        // A file can change twice within the second that a date names.
        guard let changed = head.date("Last-Modified"), changed < head.date("Date") ?? changed else { return nil }
        return head.headers["Last-Modified"]
    }

    /// Not every server heeds `If-Range`, so the reply must also agree with what is held.
    private mutating func continuesFile(_ reply: RESTResponse) -> Bool {
        let range = (reply.headers["Content-Range"] ?? "").dropFirst(6).split { "-/".contains($0) }.map { Int64($0) }
        guard reply.status == 206, !reply.isCompressed, range.count == 3, range[0] == count,
            let size = range[2] ?? total, size == total ?? size, reply.url?.path == head?.url?.path,
            ["ETag", "Last-Modified"].allSatisfy({ reply.headers[$0] == nil || reply.headers[$0] == head?.headers[$0] })
        else { return false }
        total = size
        return true
    }
}
