import Foundation
import RestGenRuntime

/// Reads a reply's sequence for a connection, a piece for each request, so that a slow peer slows its source.
struct HTTPBodyPump {
    /// False for a peer of HTTP/1.0, to which the end of the connection is the end of the body.
    let isChunked: Bool
    let keepsAlive: Bool
    private let task: Task<Void, Never>
    private let demand: AsyncStream<Void>.Continuation

    init(_ body: RESTBody, isChunked: Bool, keepsAlive: Bool, post: @escaping @Sendable (HTTPMailbox.News) -> Void) {
        let (requests, demand) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        (self.isChunked, self.keepsAlive, self.demand) = (isChunked, keepsAlive, demand)
        task = Task {
            var requests = requests.makeAsyncIterator()
            do {
                // An empty chunk would end the body.
                for try await piece in body where !piece.isEmpty {
                    guard await requests.next() != nil, !Task.isCancelled else { return }
                    post(.piece(piece))
                }
                post(.end(isWhole: true))
            } catch {
                post(.end(isWhole: false))
            }
        }
    }

    func requestPiece() { demand.yield() }

    func cancel() { task.cancel() }

    /// Writes a piece of the body. An empty one is its end.
    func write(_ piece: Data, into output: inout [UInt8]) {
        if isChunked { output += "\(String(piece.count, radix: 16))\r\n".utf8 }
        piece.withUnsafeBytes { output += $0 }
        if isChunked { output += "\r\n".utf8 }
    }
}
