import Foundation

/// Serves its share of a listener's connections on the thread that runs it.
final class HTTPEventLoop {
    /// Only one loop of a listener has it. That one deals the peers out to `mailboxes`, its own among them.
    private let listening: Socket?
    private let mailboxes: [HTTPMailbox]
    private var acceptedCount: Int = 0
    private let service: HTTPConnection.Service
    private let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: 64 << 10, alignment: 1)
    private var writer: HTTPReplyWriter = HTTPReplyWriter()
    private var connections: [UInt64: HTTPConnection] = [:]
    private var lastID: UInt64 = 0
    /// When to accept again, after descriptors have run out.
    private var resumption: ContinuousClock.Instant?

    init(listening: Socket?, dealingTo mailboxes: [HTTPMailbox], service: HTTPConnection.Service) {
        (self.listening, self.mailboxes, self.service) = (listening, mailboxes, service)
    }

    deinit { buffer.deallocate() }

    /// Returns when the mailbox says to stop, with every socket closed.
    func run() {
        while Socket.withPool(turn) {}
        listening?.release()
        for connection in connections.values { connection.close() }
        service.mailbox.release()
    }

    private func turn() -> Bool {
        let polled = Array(connections)
        var entries = [
            pollfd(fd: service.mailbox.receiver.descriptor, events: Int16(POLLIN), revents: 0),
            pollfd(fd: resumption == nil ? listening?.descriptor ?? -1 : -1, events: Int16(POLLIN), revents: 0),
        ]
        var wake = resumption
        for (_, connection) in polled {
            entries.append(pollfd(fd: connection.socket.descriptor, events: connection.events, revents: 0))
            if let deadline = connection.deadline { wake = min(wake ?? deadline, deadline) }
        }
        let timeout = wake.map { Int32(min(max(($0 - .now) / .milliseconds(1) + 1, 0), 3_600_000)) } ?? -1
        let hasFailed = poll(&entries, nfds_t(entries.count), timeout) < 0 && errno != EINTR
        // The system is short of memory or descriptors. Deadlines and a stop still work meanwhile.
        if hasFailed { usleep(10_000) }
        // Taken before any answer, so that a slow one does not use up the time of other peers.
        let now = ContinuousClock.now
        if hasFailed || entries[0].revents != 0 {
            guard let letters = service.mailbox.collect(using: buffer) else { return false }
            for letter in letters {
                switch letter {
                case .news(let news, let id): connections[id]?.receive(news, writer: &writer)
                case .peer(let socket):
                    lastID += 1
                    connections[lastID] = HTTPConnection(id: lastID, socket: socket, service: service)
                }
            }
        }
        for ((id, connection), entry) in zip(polled, entries.dropFirst(2)) {
            if entry.revents != 0, !connection.isClosed {
                connection.handle(entry.revents, buffer: buffer, writer: &writer)
            }
            if let deadline = connection.deadline, deadline <= now { connection.expire(writer: &writer) }
            if connection.isClosed { connections[id] = nil }
        }
        if let resumption, resumption <= now { self.resumption = nil }
        if entries[1].revents != 0 { acceptPeers() }
        return true
    }

    private func acceptPeers() {
        do {
            for _ in 0..<256 {
                guard let socket = try listening?.nextPeer() else { return }
                mailboxes[acceptedCount % mailboxes.count].post(.peer(socket))
                acceptedCount += 1
            }
        } catch {
            resumption = .now + .milliseconds(50)
        }
    }
}
