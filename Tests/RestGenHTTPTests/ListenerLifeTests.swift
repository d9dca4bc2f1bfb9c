import Foundation
import RestGenHTTPServer
import RestGenMock
import Testing

/// Starting, stopping and deadlines.
@Suite struct ListenerLifeTests {
    private let responder: EchoResponder = EchoResponder()

    @Test func twoThreadsAnswerTwoPeersAtOnce() throws {
        /// Each request waits until the other has come.
        struct Meeting: HTTPResponder {
            let awaited: DispatchGroup = DispatchGroup()

            func immediateOutcome(for request: HTTPRequest) -> HTTPOutcome? {
                awaited.leave()
                return .reply(RESTResponse(status: awaited.wait(timeout: .now() + 20) == .success ? 200 : 504))
            }
            func outcome(for request: HTTPRequest) async -> HTTPOutcome { .drop }
        }
        let meeting = Meeting()
        for _ in 0..<2 { meeting.awaited.enter() }
        let listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: meeting, threads: 2)
        let peers = try (0..<2).map { _ in try RawPeer(port: listener.port) }
        for peer in peers { peer.write(head("/a")) }
        for peer in peers { #expect(try peer.read(through: "\r\n\r\n").hasPrefix("HTTP/1.1 200")) }
        listener.stop()
    }

    @Test func namesABusyPort() throws {
        let first = try HTTPListener(host: "localhost", port: 0, responder: responder)
        let error = #expect(throws: HTTPListenerError.self) {
            try HTTPListener(host: "127.0.0.1", port: first.port, responder: responder)
        }
        #expect(error?.description == "cannot listen on 127.0.0.1, port \(first.port): the port is already in use")
    }

    @Test(arguments: [("not a host", 0), ("127.0.0.1\0", 0), ("127.0.0.1", 65536)])
    func namesABadAddress(host: String, port: Int) {
        let error = #expect(throws: HTTPListenerError.self) {
            try HTTPListener(host: host, port: port, responder: responder)
        }
        #expect(error?.description.contains(port == 0 ? "the host must be" : "a port is a number") == true)
    }

    @Test func listensOnIPv6WhereTheMachineHasIt() throws {
        do {
            let listener = try HTTPListener(host: "[::1]", port: 0, responder: responder)
            #expect(listener.url.absoluteString == "http://[::1]:\(listener.port)")
        } catch let error as HTTPListenerError {
            #expect(error.description.hasSuffix(": this machine has no such address"))
        }
    }

    @Test func stoppingClosesCancelsAndFreesThePort() async throws {
        let listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: responder)
        let peer = try RawPeer(port: listener.port)
        peer.write(head("/forever"))
        var events = responder.events.makeAsyncIterator()
        #expect(await events.next() == "waiting")
        listener.stop()
        listener.stop()
        #expect(try HTTPListener(host: "127.0.0.1", port: listener.port, responder: responder).port == listener.port)
        #expect(try peer.read() == "")
        #expect(await events.next() == "cancelled")
    }

    @Test func aResponderMayStopItsListener() async throws {
        let listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: responder)
        responder.hook.withLock { $0 = { [weak listener] in listener?.stop() } }
        let peer = try RawPeer(port: listener.port)
        peer.write(head("/a"))
        #expect(try await blocking { try peer.read() }.hasSuffix("GET /a "))
        withExtendedLifetime(listener) {}
    }

    @Test func closesAnIdleConnection() async throws {
        var limits = HTTPLimits()
        limits.idleTimeout = .milliseconds(30)
        let listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: responder, limits: limits)
        #expect(try await blocking { try RawPeer(port: listener.port).read() } == "")
    }

    @Test(arguments: ["GET / HTTP/1.1\r\nA: ", head("/", "Content-Length: 100000")])
    func aTrickleDoesNotExtendADeadline(start: String) async throws {
        var limits = HTTPLimits()
        (limits.headTimeout, limits.bodyTimeout) = (.milliseconds(100), .milliseconds(100))
        let listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: responder, limits: limits)
        let reply = try await blocking {
            let peer = try RawPeer(port: listener.port)
            peer.write(start)
            for _ in 0..<5000 {
                if peer.hasNews(within: 5) { return try peer.read() }
                peer.write("a")
            }
            return "no reply"
        }
        #expect(reply.hasPrefix("HTTP/1.1 408") && reply.contains("took too long"))
    }

    /// In a process of its own, since descriptors are counted and then used up.
    @Test func leaksNoDescriptorAndOutlivesAShortage() async {
        await #expect(processExitsWith: .success) {
            // A listener opens only sockets, while other threads open files for a moment, such as those in /proc.
            let openCount = {
                (0..<256).count { descriptor in
                    var status = stat()
                    return fstat(Int32(descriptor), &status) == 0 && status.st_mode & S_IFMT == S_IFSOCK
                }
            }
            let serve = { (count: Int) in
                let listeners = try (0..<count).map { _ in
                    try HTTPListener(host: "127.0.0.1", port: 0, responder: EchoResponder(), threads: 2)
                }
                // Several peers each, so that every thread of a listener has one.
                for listener in listeners.flatMap({ repeatElement($0, count: 2) }) {
                    let peer = try RawPeer(port: listener.port)
                    peer.write(head("/a"))
                    #expect(try peer.read(through: "GET /a ").hasPrefix("HTTP/1.1 200"))
                }
            }
            try serve(1)
            let before = openCount()
            try serve(30)
            #expect(openCount() == before)

            let listener = try HTTPListener(host: "127.0.0.1", port: 0, responder: EchoResponder())
            #if canImport(Darwin)
                let resource = RLIMIT_NOFILE
            #else
                let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
            #endif
            let allow = { (count: rlim_t) in
                var limit = rlimit(rlim_cur: count, rlim_max: 128)
                try #require(setrlimit(resource, &limit) == 0)
            }
            // The standard streams hold the only three descriptors that this allows.
            let peer = try RawPeer(port: listener.port) { try allow(3) }
            #if canImport(Darwin)
                // Its kernel closes a connection that cannot be accepted, so only a later one is served.
                #expect(peer.hasNews(within: 30_000))
                try allow(128)
                let served = try RawPeer(port: listener.port)
                served.write(head("/a"))
            #else
                let served = peer
                served.write(head("/a"))
                #expect(!served.hasNews(within: 100))
                try allow(128)
            #endif
            #expect(try served.read(through: "GET /a ").hasPrefix("HTTP/1.1 200"))
            listener.stop()
        }
    }
}
