import Foundation

/// The sockets and threads of a stub server.
final class StubListener: Sendable {
    let port: UInt16
    let requests: StubBox<[StubRequest]> = StubBox([])
    private let handler: @Sendable (StubRequest) -> StubReply
    private let isStopped: StubBox<Bool> = StubBox(false)
    private let isClosed: DispatchSemaphore = DispatchSemaphore(value: 0)

    init(handler: @escaping @Sendable (StubRequest) -> StubReply) throws {
        #if canImport(Glibc)
            let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
            let descriptor = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(descriptor, $0, length) == 0 && listen(descriptor, 512) == 0
                    && getsockname(descriptor, $0, &length) == 0
            }
        }
        guard isListening else {
            let error = POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO)
            close(descriptor)
            throw error
        }
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        self.port = UInt16(bigEndian: address.sin_port)
        self.handler = handler
        Thread.detachNewThread { [self] in
            while waitForInput(descriptor) {
                let connection = accept(descriptor, nil, nil)
                if connection >= 0 { Thread.detachNewThread { [self] in serve(connection) } }
            }
            close(descriptor)
            isClosed.signal()
        }
    }

    func stop() {
        let wasStopped = isStopped.withLock { flag in
            defer { flag = true }
            return flag
        }
        if !wasStopped { isClosed.wait() }
    }

    /// False once the server has stopped. Polling needs no way to wake a blocked call, which platforms differ on.
    private func waitForInput(_ descriptor: Int32) -> Bool {
        var entry = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        while !isStopped.value {
            if poll(&entry, 1, 10) > 0 { return true }
        }
        return false
    }

    private func serve(_ connection: Int32) {
        defer { close(connection) }
        _ = fcntl(connection, F_SETFD, FD_CLOEXEC)
        var input = Data()
        var buffer = [UInt8](repeating: 0, count: 65536)
        func receive() -> Bool {
            let count = waitForInput(connection) ? recv(connection, &buffer, buffer.count, 0) : 0
            if count > 0 { input.append(contentsOf: buffer[..<count]) }
            return count > 0
        }
        let gap = Data("\r\n\r\n".utf8)
        while input.range(of: gap) == nil {
            guard receive() else { return }
        }
        guard let end = input.range(of: gap) else { return }
        let head = String(decoding: input[..<end.lowerBound], as: UTF8.self)
        let length = StubRequest(head: head, body: Data()).header("Content-Length").flatMap { Int($0) } ?? 0
        while input.count - end.upperBound < length {
            guard receive() else { return }
        }
        let request = StubRequest(head: head, body: Data(input[end.upperBound...]))
        requests.withLock { $0.append(request) }
        switch handler(request) {
        case .raw(let bytes): write(bytes, to: connection)
        case .hang: while receive() {}
        }
    }

    private func write(_ bytes: Data, to connection: Int32) {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { send(connection, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            guard count > 0 else { return }
            rest = rest.dropFirst(count)
        }
    }
}
