import Foundation
import RestGenHTTPServer
import RestGenMock

/// Answers `method target body`, except at a few paths.
final class EchoResponder: HTTPResponder {
    /// "waiting" and then "cancelled", from `/forever`.
    let events: AsyncStream<String>
    let hook: Locked<@Sendable () -> Void> = Locked({})
    private let continuation: AsyncStream<String>.Continuation

    init() { (events, continuation) = AsyncStream.makeStream() }

    func immediateOutcome(for request: HTTPRequest) -> HTTPOutcome? {
        switch MockRequest(target: request.target).path {
        case "/later", "/forever": return nil
        case "/timeout": return .timeout
        case "/drop": return .drop
        case "/origin": return Self.reply(request.origin)
        case "/header": return Self.reply(request.headers["X-Note"] ?? "none")
        case "/size": return Self.reply("\(request.body.count)")
        case "/large": return .reply(RESTResponse(status: 200, body: Data(repeating: 0x61, count: 8 << 20)))
        case "/status":
            let status = Int(request.target.split(separator: "?").last ?? "") ?? 0
            return .reply(RESTResponse(status: status, body: Data("body".utf8)))
        case "/basic":
            return .reply(
                RESTResponse(status: 401, headers: ["WWW-Authenticate": "Basic realm=\"x\""], body: Data([1])))
        case "/odd":
            let headers: RESTHeaders = [
                "A": "1\r\nB: 2", "C\r\nD": "3", "content-length": "99", "Transfer-Encoding": "chunked", "Date": "now",
            ]
            return .reply(RESTResponse(status: 200, headers: headers, body: Data("ok".utf8)))
        default:
            hook.withLock { $0 }()
            return Self.echo(request)
        }
    }

    func outcome(for request: HTTPRequest) async -> HTTPOutcome {
        if MockRequest(target: request.target).path == "/forever" {
            continuation.yield("waiting")
            try? await Task.sleep(for: .seconds(3600))
            continuation.yield("cancelled")
        }
        return immediateOutcome(for: request) ?? Self.echo(request)
    }

    private static func echo(_ request: HTTPRequest) -> HTTPOutcome {
        reply("\(request.method) \(request.target) \(String(decoding: request.body, as: UTF8.self))")
    }

    private static func reply(_ text: String) -> HTTPOutcome {
        .reply(RESTResponse(status: 200, headers: ["Content-Type": "text/plain"], body: Data(text.utf8)))
    }
}
