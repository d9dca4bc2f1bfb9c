import Foundation

/// An HTTP/1.1 server on threads of its own, which share the connections. It runs until it is stopped or released.
package final class HTTPListener: Sendable {
    /// Where this machine reaches it, such as `http://127.0.0.1:8888`.
    package let url: URL
    /// The port that it got, also when it asked for 0.
    package let port: Int

    private static let threadKey: String = "restgen.HTTPListener"

    private let mailboxes: [HTTPMailbox]
    private let running: DispatchGroup = DispatchGroup()

    /// Is listening when it returns. `host` is an IPv4 or IPv6 address, or `localhost` for 127.0.0.1.
    package init(
        host: String, port: Int, responder: any HTTPResponder, limits: HTTPLimits = HTTPLimits(), threads: Int = 1
    ) throws {
        let failure: (String) -> HTTPListenerError = {
            .init(description: "cannot listen on \(host), port \(port): \($0)")
        }
        guard let wanted = UInt16(exactly: port) else { throw failure("a port is a number from 0 to 65535") }
        var address = host.lowercased() == "localhost" ? "127.0.0.1" : host
        if address.hasPrefix("["), address.hasSuffix("]") { address = String(address.dropFirst().dropLast()) }
        let reachable = address == "0.0.0.0" ? "127.0.0.1" : address == "::" ? "::1" : address
        let prefix = reachable.contains(":") ? "http://[\(reachable)]:" : "http://\(reachable):"
        guard !address.utf8.contains(0) else { throw failure(Self.reason(for: POSIXError(.EINVAL))) }

        let listening: Socket
        do {
            (listening, self.port) = try Socket.listening(on: address, port: wanted)
        } catch {
            throw failure(Self.reason(for: error))
        }
        var mailboxes: [HTTPMailbox] = []
        do {
            guard let url = URL(string: prefix + String(self.port)) else { throw POSIXError(.EINVAL) }
            self.url = url
            for _ in 0..<max(threads, 1) { mailboxes.append(HTTPMailbox(sockets: try Socket.pair())) }
        } catch {
            listening.release()
            for mailbox in mailboxes { mailbox.release() }
            throw failure(Self.reason(for: error as? POSIXError ?? POSIXError(.EIO)))
        }
        self.mailboxes = mailboxes
        for mailbox in mailboxes {
            start(
                mailbox === mailboxes[0] ? listening : nil,
                .init(responder: responder, mailbox: mailbox, limits: limits, origin: url.absoluteString))
        }
    }

    deinit { stop() }

    /// Closes every connection and frees the port. It waits for calls of `immediateOutcome` that are under way, so the
    /// caller must not hold a lock that they need. On a listener's own thread it cannot wait, and takes effect soon.
    package func stop() {
        for mailbox in mailboxes { mailbox.requestStop() }
        if Thread.current.threadDictionary[Self.threadKey] == nil { running.wait() }
    }

    private func start(_ listening: Socket?, _ service: HTTPConnection.Service) {
        running.enter()
        let thread = Thread { [running, mailboxes] in
            Thread.current.threadDictionary[Self.threadKey] = true
            HTTPEventLoop(listening: listening, dealingTo: mailboxes, service: service).run()
            running.leave()
        }
        thread.name = "restgen-http"
        thread.stackSize = 8 << 20
        thread.start()
    }

    private static func reason(for error: POSIXError) -> String {
        switch error.code {
        case .EINVAL: "the host must be an IPv4 address, an IPv6 address or localhost"
        case .EADDRINUSE: "the port is already in use"
        case .EADDRNOTAVAIL, .EAFNOSUPPORT: "this machine has no such address"
        case .EACCES: "this user may not use that port"
        case .EMFILE, .ENFILE: "too many files are open"
        default: String(cString: strerror(error.code.rawValue))
        }
    }
}
