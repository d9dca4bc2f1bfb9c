import Foundation

/// Turns the bytes of one connection into requests, however they are split. It does no input or output.
package struct HTTPRequestParser: Sendable {
    package enum Event: Sendable {
        /// The peer waits for `100 Continue` before it sends the body.
        case expectsContinue
        case request(HTTPHead, body: Data)
    }

    /// Which part of a request is awaited.
    package enum Phase: Sendable {
        case idle, head, body
    }

    private enum State: Equatable {
        case head
        case content(remaining: Int)
        case chunkSize
        case chunk(remaining: Int)
        case chunkEnd
        case trailers
        case complete
    }

    private static let chunkLineBytes: Int = 4096

    private let limits: HTTPLimits
    private var buffer: [UInt8] = []
    /// The first byte of `buffer` that is not yet used.
    private var start: Int = 0
    /// How many bytes from `start` are known to hold no line end, so that a slow peer costs no second search.
    private var searched: Int = 0
    /// The bytes of the whole lines of this head, chunk size or set of trailers.
    private var lineBytes: Int = 0
    private var state: State = .head
    private var head: HTTPHead?
    private var body: Data = Data()

    package init(limits: HTTPLimits = HTTPLimits()) { self.limits = limits }

    package var phase: Phase { state != .head ? .body : head == nil && unreadCount == 0 ? .idle : .head }
    package var unreadCount: Int { buffer.count - start }

    package mutating func append(_ bytes: some Sequence<UInt8>) {
        buffer.removeFirst(start)
        start = 0
        buffer.append(contentsOf: bytes)
    }

    /// Nil when more bytes are needed. After a fault the rest of the connection has no meaning.
    package mutating func next() throws(HTTPFault) -> Event? {
        while true {
            switch state {
            case .head:
                guard let line = try line(limit: limits.headBytes) else { return nil }
                if try read(headLine: line) { return .expectsContinue }
            case .content(let remaining):
                let left = take(remaining)
                state = left == 0 ? .complete : .content(remaining: left)
                if left > 0 { return nil }
            case .chunkSize:
                guard let line = try line(limit: Self.chunkLineBytes) else { return nil }
                try read(chunkSize: line)
            case .chunk(let remaining):
                let left = take(remaining)
                state = left == 0 ? .chunkEnd : .chunk(remaining: left)
                if left > 0 { return nil }
            case .chunkEnd:
                guard let line = try line(limit: 2) else { return nil }
                guard line.isEmpty else { throw overlongLine }
                (state, lineBytes) = (.chunkSize, 0)
            case .trailers:
                guard let line = try line(limit: limits.headBytes) else { return nil }
                if line.isEmpty { state = .complete } else { _ = try HTTPHead.field(line) }
            case .complete:
                defer { (state, head, body, lineBytes) = (.head, nil, Data(), 0) }
                if unreadCount == 0, buffer.capacity > 8192 { (buffer, start) = ([], 0) }
                return head.map { .request($0, body: body) }
            }
        }
    }

    /// Gives whether the head has ended and its sender waits to be told to go on.
    private mutating func read(headLine line: ArraySlice<UInt8>) throws(HTTPFault) -> Bool {
        if head == nil {
            // Some clients send a blank line after a body.
            if !line.isEmpty { head = try HTTPHead(requestLine: line) }
            return false
        }
        guard line.isEmpty else {
            try head?.add(line: line)
            return false
        }
        try head?.finish()
        lineBytes = 0
        if case .length(let length) = head?.framing {
            guard length <= limits.bodyBytes else { throw oversizeBody }
            state = length == 0 ? .complete : .content(remaining: length)
        } else {
            state = .chunkSize
        }
        return head?.expectsContinue == true && state != .complete
    }

    private mutating func read(chunkSize line: ArraySlice<UInt8>) throws(HTTPFault) {
        let digits = line.prefix { $0 &- 0x30 < 10 || ($0 | 0x20) &- 0x61 < 6 }
        let rest = line[digits.endIndex...].drop { $0 == 0x20 || $0 == 0x09 }
        guard !digits.isEmpty, rest.isEmpty || rest.first == 0x3B, !rest.contains(where: HTTPHead.isControl) else {
            throw HTTPFault(400, "a chunk must start with its size in hexadecimal")
        }
        guard let size = Int(String(decoding: digits, as: UTF8.self), radix: 16), size <= limits.bodyBytes - body.count
        else { throw oversizeBody }
        (state, lineBytes) = (size == 0 ? .trailers : .chunk(remaining: size), 0)
    }

    /// Moves up to `count` bytes to the body, and gives how many are still missing.
    private mutating func take(_ count: Int) -> Int {
        let size = min(count, unreadCount)
        buffer[start..<start + size].withUnsafeBufferPointer { body.append($0) }
        start += size
        return count - size
    }

    /// The next whole line without its end, which is CR LF or, as typed into a terminal, LF alone.
    private mutating func line(limit: Int) throws(HTTPFault) -> ArraySlice<UInt8>? {
        let end = buffer[(start + searched)...].firstIndex(of: 0x0A)
        let length = (end.map { $0 + 1 } ?? buffer.count) - start
        if state == .head, head == nil, let first = buffer[start...].first, first != 0x0D, first != 0x0A,
            !HTTPHead.isToken(CollectionOfOne(first))
        {
            throw HTTPFault(400, first == 0x16 ? "this server speaks http, not https" : "this is not an HTTP request")
        }
        guard lineBytes + length <= limit else { throw overlongLine }
        guard let end else {
            searched = length
            return nil
        }
        let line = buffer[start..<end]
        (start, searched, lineBytes) = (end + 1, 0, lineBytes + length)
        return line.last == 0x0D ? line.dropLast() : line
    }

    private var oversizeBody: HTTPFault { HTTPFault(413, "the body is larger than \(limits.bodyBytes) bytes") }

    private var overlongLine: HTTPFault {
        switch state {
        case .chunkSize: HTTPFault(400, "a chunk's first line is longer than \(Self.chunkLineBytes) bytes")
        case .chunkEnd: HTTPFault(400, "a chunk is longer than its size says")
        default: HTTPFault(431, "the headers are larger than \(limits.headBytes) bytes")
        }
    }
}
