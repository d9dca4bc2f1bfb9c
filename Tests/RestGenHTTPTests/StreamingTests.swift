import Foundation
import RestGenHTTPServer
import RestGenMock
import Testing

/// Replies whose body is a sequence, as bytes on a socket.
@Suite(.timeLimit(.minutes(5))) struct StreamingTests {
    private struct Responder: HTTPResponder {
        let body: RESTBody

        func immediateOutcome(for request: HTTPRequest) -> HTTPOutcome? {
            .reply(
                RESTResponse(
                    status: 200, headers: ["Date": "now"],
                    content: request.target == "/" ? body : RESTBody(Data("next".utf8))))
        }

        func outcome(for request: HTTPRequest) async -> HTTPOutcome { .drop }
    }

    private static let request: String = "GET / HTTP/1.1\r\nHost: a\r\n\r\n"
    private static let head: String = "HTTP/1.1 200 OK\r\nDate: now\r\nTransfer-Encoding: chunked\r\n\r\n"

    private let source: AsyncThrowingStream<Data, any Error>.Continuation
    private let listener: HTTPListener
    /// Finishes when the source is let go.
    private let release: AsyncStream<Void>

    init() throws {
        let (pieces, source) = AsyncThrowingStream<Data, any Error>.makeStream()
        let (release, signal) = AsyncStream<Void>.makeStream()
        source.onTermination = { _ in signal.finish() }
        (self.source, self.release) = (source, release)
        listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: Responder(body: RESTBody(pieces)))
    }

    private func read(_ peer: RawPeer, through ending: String? = nil) async throws -> String {
        try await blocking { try peer.read(through: ending) }
    }

    @Test func eachPieceIsAChunkAndTheConnectionGoesOn() async throws {
        let peer = try RawPeer(port: listener.port)
        peer.write(Self.request + "GET /next HTTP/1.1\r\nHost: a\r\n\r\n")
        #expect(try await read(peer, through: "\r\n\r\n") == Self.head)
        source.yield(Data())
        source.yield(Data("hello, world".utf8))
        #expect(try await read(peer, through: "world\r\n") == "c\r\nhello, world\r\n")
        source.finish()
        #expect(try await read(peer, through: "next").hasPrefix("0\r\n\r\nHTTP/1.1 200 OK"))
    }

    @Test func aFailureClosesWithNoLastChunk() async throws {
        let peer = try RawPeer(port: listener.port)
        source.yield(Data("a".utf8))
        source.finish(throwing: CancellationError())
        peer.write(Self.request)
        #expect(try await read(peer) == Self.head + "1\r\na\r\n")
    }

    @Test func anOldPeerGetsNoChunksAndHEADNoBody() async throws {
        let peer = try RawPeer(port: listener.port)
        source.yield(Data("a".utf8))
        source.finish()
        peer.write("HEAD / HTTP/1.1\r\nHost: a\r\n\r\nGET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n")
        #expect(try await read(peer) == Self.head + "HTTP/1.1 200 OK\r\nDate: now\r\nConnection: close\r\n\r\na")
    }

    @Test(arguments: [true, false]) func theSourceIsLetGoWhenEitherSideLeaves(serverStops: Bool) async throws {
        let peer = try RawPeer(port: listener.port)
        peer.write(Self.request)
        #expect(try await read(peer, through: "\r\n\r\n") == Self.head)
        if serverStops { listener.stop() } else { peer.finishWriting() }
        for await _ in release {}
        #expect(try await read(peer).isEmpty)
    }

    @Test func aPeerThatReadsNothingHoldsTheSourceBackUntilItIsDropped() async throws {
        let count = Locked(0)
        let (release, signal) = AsyncStream<Void>.makeStream()
        func endless() -> RESTBody {
            let (pieces, source) = AsyncStream<Data>.makeStream()
            source.onTermination = { _ in signal.finish() }
            source.yield(Data(count: 1 << 20))
            return RESTBody(
                pieces.map { piece in
                    count.withLock { $0 += 1 }
                    source.yield(piece)
                    return piece
                })
        }
        var limits = HTTPLimits()
        limits.idleTimeout = .milliseconds(300)
        let listener = try HTTPListener(
            host: "127.0.0.1", port: 0, responder: Responder(body: endless()), limits: limits)
        let peer = try RawPeer(port: listener.port)
        peer.write(Self.request)
        for await _ in release {}
        #expect(count.withLock { $0 } < 64)
        withExtendedLifetime((listener, peer)) {}
    }
}
