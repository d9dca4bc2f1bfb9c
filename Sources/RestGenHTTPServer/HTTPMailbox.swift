import Foundation
import RestGenRuntime

/// The only way from another thread into an event loop.
final class HTTPMailbox: Sendable {
    /// What a connection waits for: the answer to its request, or more of that answer's body.
    enum News {
        case outcome(HTTPOutcome)
        case piece(Data)
        case end(isWhole: Bool)
    }

    enum Letter {
        case news(News, connection: UInt64)
        /// A new connection to serve.
        case peer(Socket)

        fileprivate func discard() {
            if case .peer(let socket) = self { socket.release() }
        }
    }

    /// Readable while there is news.
    let receiver: Socket
    private let sender: Socket
    /// Nil once the loop is told to stop. The sockets are written only under this lock and before then.
    private let letters: Locked<[Letter]?> = Locked([])

    init(sockets: (Socket, Socket)) { (receiver, sender) = sockets }

    func post(_ letter: Letter) {
        letters.withLock {
            if $0 == nil { return letter.discard() }
            if $0?.isEmpty == true { _ = sender.write([0]) }
            $0?.append(letter)
        }
    }

    func requestStop() {
        letters.withLock {
            if $0 != nil { _ = sender.write([0]) }
            for letter in $0.take() ?? [] { letter.discard() }
        }
    }

    /// Nil if the loop must stop.
    func collect(using buffer: UnsafeMutableRawBufferPointer) -> [Letter]? {
        letters.withLock { letters in
            _ = receiver.read(into: buffer)
            defer { letters?.removeAll() }
            return letters
        }
    }

    /// Only for after `collect` has given nil, or if no loop has run.
    func release() {
        receiver.release()
        sender.release()
    }
}
