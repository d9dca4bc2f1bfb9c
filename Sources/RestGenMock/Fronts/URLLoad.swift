import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// One request of URLSession's on its way through a mock. Its variables are touched only where URLSession calls its owner.
final class URLLoad: @unchecked Sendable {
    private enum Step {
        case head(RESTResponse)
        case piece(Data)
        case end((any Error)?)
    }

    private weak var owner: URLProtocol?
    private var work: Task<Void, Never>?
    /// What URLSession has yet to be told. It is added to from any thread.
    private let steps: Locked<[Step]> = Locked([])
    private let deliveries = AsyncStream<Void>.makeStream()
    private var isLoading: Bool = false
    private var isOver: Bool = false

    init(for owner: URLProtocol, responder: (any HTTPResponder)?, configuration: URLSessionConfiguration?) {
        self.owner = owner
        do {
            guard let responder else {
                throw Self.failure(.cannotConnectToHost, "the session's mock has been released")
            }
            let platform = try SessionPlatform(for: owner, configuration: configuration)
            work = Task { await self.load(from: responder, on: platform) }
        } catch {
            steps.withLock { $0 = [.end(error)] }
        }
    }

    func resume() {
        isLoading = true
        deliver()
    }

    /// A suspended task keeps its answer for when it resumes, so that the mock sees the request once.
    func pause(forGood: Bool) {
        isLoading = false
        guard forGood else { return }
        isOver = true
        work?.cancel()
    }

    static func failure(_ code: URLError.Code, _ reason: String) -> URLError {
        URLError(code, userInfo: [NSLocalizedDescriptionKey: reason])
    }

    private func deliver() {
        while isLoading, !isOver, let owner, owner.task?.state != .canceling,
            let step = steps.withLock({ $0.isEmpty ? nil : $0.removeFirst() })
        {
            do {
                switch step {
                case .head(let reply):
                    owner.client?.urlProtocol(
                        owner, didReceive: try response(for: reply), cacheStoragePolicy: .notAllowed)
                case .piece(let data):
                    if !data.isEmpty { owner.client?.urlProtocol(owner, didLoad: data) }
                    deliveries.continuation.yield()
                case .end(let error?):
                    throw error
                case .end(nil):
                    pause(forGood: true)
                    owner.client?.urlProtocolDidFinishLoading(owner)
                }
            } catch {
                pause(forGood: true)
                owner.client?.urlProtocol(owner, didFailWithError: error)
            }
        }
    }

    private func response(for reply: RESTResponse) throws -> HTTPURLResponse {
        var headers = SessionPlatform.deliverable(reply.headers)
        headers["Content-Length"] =
            reply.status == 204 || reply.status == 304 ? nil : reply.content.count.map { String($0) }
        let fields: [String: String] = headers.reduce(into: [:]) { $0[$1.name] = headers[$1.name] }
        let response = owner?.request.url.flatMap {
            HTTPURLResponse(url: $0, statusCode: reply.status, httpVersion: "HTTP/1.1", headerFields: fields)
        }
        guard let response else { throw URLError(.badServerResponse) }
        return response
    }

    /// Asks the mock, and hands its reply on. A piece of a sequence is read only when the one before it is delivered.
    private func load(from responder: any HTTPResponder, on platform: SessionPlatform) async {
        let request = platform.request
        var timer = startTimer(on: platform)
        defer { timer.cancel() }
        do {
            let (method, fields) = (request.httpMethod ?? "GET", request.allHTTPHeaderFields ?? [:])
            guard let url = request.url else { throw URLError(.badURL) }
            let body = try await request.wholeBody()
            try Task.checkCancellation()
            let sent = RESTRequest(method: .init(rawValue: method), url: url, headers: .init(fields), body: body)
            let reply = try await responder.response(to: sent)
            let isEmpty = method == "HEAD" || reply.status == 204 || reply.status == 304
            if isEmpty || reply.content.data != nil || !platform.takesPieces {
                let whole = isEmpty ? Data() : try await reply.content.collect(upTo: .max)
                return post([.head(reply), .piece(whole), .end(nil)], on: platform)
            }
            var delivered = deliveries.stream.makeAsyncIterator()
            post([.head(reply), .piece(Data())], on: platform)
            await delivered.next()
            for try await piece in reply.content {
                timer.cancel()
                post([.piece(piece)], on: platform)
                guard await delivered.next() != nil else { return }
                timer = startTimer(on: platform)
            }
            post([.end(nil)], on: platform)
        } catch {
            post([.end(error)], on: platform)
        }
    }

    /// Ends the load at the timeout, even if a controller goes on.
    private func startTimer(on platform: SessionPlatform) -> Task<Void, any Error> {
        // No limit, or one too long to count in nanoseconds, becomes a year.
        let limit = platform.request.timeoutInterval
        let seconds = limit > 0 ? min(limit, 31_536_000) : 31_536_000
        return Task {
            // An optimised build can abort in `sleep(for:)` when two modules specialise it.
            try await Task.sleep(nanoseconds: UInt64(seconds * 1e9))
            post([.end(Self.failure(.timedOut, "the request timed out"))], on: platform)
        }
    }

    private func post(_ new: [Step], on platform: SessionPlatform) {
        guard !Task.isCancelled else { return }
        platform.answer(keeping: { self.steps.withLock { $0 += new } }, delivering: { self.deliver() })
    }
}
