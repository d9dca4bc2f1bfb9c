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

    typealias Reply = (connection: UInt64, news: News)

    /// Readable while there is news.
    let receiver: Socket
    private let sender: Socket
    /// Nil once the loop is told to stop. The sockets are written only under this lock and before then.
    private let replies: Locked<[Reply]?> = Locked([])

    init(sockets: (Socket, Socket)) { (receiver, sender) = sockets }

    func post(_ reply: Reply) {
        replies.withLock {
            if $0?.isEmpty == true { _ = sender.write([0]) }
            $0?.append(reply)
        }
    }

    func requestStop() {
        replies.withLock {
            if $0 != nil { _ = sender.write([0]) }
            $0 = nil
        }
    }

    /// Nil if the loop must stop.
    func collect(using buffer: UnsafeMutableRawBufferPointer) -> [Reply]? {
        replies.withLock { replies in
            _ = receiver.read(into: buffer)
            defer { replies?.removeAll() }
            return replies
        }
    }

    /// Only for after `collect` has given nil.
    func release() {
        receiver.release()
        sender.release()
    }
}
