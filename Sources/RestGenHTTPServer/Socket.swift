import Foundation

/// A socket that never blocks and never raises SIGPIPE. All that differs between Linux and Darwin is here.
struct Socket: Sendable {
    /// What a read or a write came to.
    enum Transfer {
        /// For a read, zero means that the peer has sent all that it will.
        case bytes(Int)
        case wouldBlock
        case failed
    }

    let descriptor: Int32

    #if canImport(Darwin)
        private static let streamType: Int32 = SOCK_STREAM
        private static let sendFlags: Int32 = 0
    #else
        private static let streamType: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
        private static let sendFlags: Int32 = Int32(MSG_NOSIGNAL)
    #endif

    private init(_ descriptor: Int32) {
        self.descriptor = descriptor
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK)
        #if canImport(Darwin)
            enable(SO_NOSIGPIPE, level: SOL_SOCKET)
        #endif
    }

    /// Listens on an IP address, and gives the port that it got. No name is ever looked up.
    static func listening(on address: String, port: UInt16) throws(POSIXError) -> (socket: Socket, port: Int) {
        var (four, six) = (sockaddr_in(), sockaddr_in6())
        #if canImport(Darwin)
            (four.sin_len, six.sin6_len) = (
                UInt8(MemoryLayout<sockaddr_in>.size), UInt8(MemoryLayout<sockaddr_in6>.size)
            )
        #endif
        (four.sin_family, four.sin_port) = (sa_family_t(AF_INET), port.bigEndian)
        (six.sin6_family, six.sin6_port) = (sa_family_t(AF_INET6), port.bigEndian)
        if inet_pton(AF_INET, address, &four.sin_addr) == 1 {
            return (try listening(at: &four, family: AF_INET), Int(UInt16(bigEndian: four.sin_port)))
        }
        guard inet_pton(AF_INET6, address, &six.sin6_addr) == 1 else { throw POSIXError(.EINVAL) }
        return (try listening(at: &six, family: AF_INET6), Int(UInt16(bigEndian: six.sin6_port)))
    }

    private static func listening<Address>(at address: inout Address, family: Int32) throws(POSIXError) -> Socket {
        let descriptor = socket(family, streamType, 0)
        guard descriptor >= 0 else { throw lastError }
        let result = Socket(descriptor)
        result.enable(SO_REUSEADDR, level: SOL_SOCKET)
        var size = socklen_t(MemoryLayout<Address>.size)
        let failure: POSIXError? = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(descriptor, $0, size) == 0 && listen(descriptor, 1024) == 0
                    && getsockname(descriptor, $0, &size) == 0 ? nil : lastError
            }
        }
        guard let failure else { return result }
        result.release()
        throw failure
    }

    /// Two sockets that are connected to each other.
    static func pair() throws(POSIXError) -> (Socket, Socket) {
        var descriptors: [Int32] = [-1, -1]
        guard socketpair(AF_UNIX, streamType, 0, &descriptors) == 0 else { throw lastError }
        return (Socket(descriptors[0]), Socket(descriptors[1]))
    }

    /// Nil if nobody waits.
    func nextPeer() throws(POSIXError) -> Socket? {
        let accepted = accept(descriptor, nil, nil)
        guard accepted >= 0 else {
            if errno == EAGAIN || errno == EINTR || errno == ECONNABORTED { return nil }
            throw Self.lastError
        }
        let peer = Socket(accepted)
        peer.enable(TCP_NODELAY, level: Int32(IPPROTO_TCP))
        return peer
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) -> Transfer {
        Self.transfer(recv(descriptor, buffer.baseAddress, buffer.count, 0))
    }

    func write(_ bytes: ArraySlice<UInt8>) -> Transfer {
        bytes.withUnsafeBytes { Self.transfer(send(descriptor, $0.baseAddress, $0.count, Self.sendFlags)) }
    }

    func finishWriting() { shutdown(descriptor, Int32(SHUT_WR)) }

    /// Shuts down first, since a child process that is just starting may hold a copy of the descriptor.
    func release() {
        shutdown(descriptor, Int32(SHUT_RDWR))
        close(descriptor)
    }

    /// Frees what Foundation autoreleases in `body`, which a long-lived thread on Darwin would otherwise keep.
    static func withPool(_ body: () -> Bool) -> Bool {
        #if canImport(Darwin)
            autoreleasepool(invoking: body)
        #else
            body()
        #endif
    }

    private func enable(_ option: Int32, level: Int32) {
        var flag: Int32 = 1
        setsockopt(descriptor, level, option, &flag, socklen_t(MemoryLayout<Int32>.size))
    }

    private static func transfer(_ count: Int) -> Transfer {
        count >= 0 ? .bytes(count) : errno == EAGAIN || errno == EINTR ? .wouldBlock : .failed
    }

    private static var lastError: POSIXError { POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
}
