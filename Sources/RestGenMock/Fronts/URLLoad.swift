import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// One request of URLSession's on its way through a mock. Its variables are touched only where URLSession calls its owner.
final class URLLoad: @unchecked Sendable {
    private typealias Outcome = Result<RESTResponse, any Error>

    private weak var owner: URLProtocol?
    private var work: Task<Void, Never>?
    /// Set once, from any thread.
    private let result: Locked<Outcome?> = Locked(nil)
    private var isLoading: Bool = false
    private var isOver: Bool = false

    init(for owner: URLProtocol, responder: (any HTTPResponder)?, configuration: URLSessionConfiguration?) {
        self.owner = owner
        do {
            guard let responder else {
                throw Self.failure(.cannotConnectToHost, "the session's mock has been released")
            }
            let platform = try SessionPlatform(for: owner, configuration: configuration)
            work = Task {
                let result = await Self.result(of: platform.request, from: responder)
                guard !Task.isCancelled else { return }
                platform.answer(keeping: { self.result.withLock { $0 = result } }, delivering: { self.deliver() })
            }
        } catch {
            result.withLock { $0 = .failure(error) }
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
        guard isLoading, !isOver, let result = result.withLock({ $0 }), let owner, owner.task?.state != .canceling
        else { return }
        isOver = true
        do {
            let reply = try result.get()
            owner.client?.urlProtocol(owner, didReceive: try response(for: reply), cacheStoragePolicy: .notAllowed)
            if owner.request.httpMethod != "HEAD", reply.status != 204, reply.status != 304, !reply.body.isEmpty {
                owner.client?.urlProtocol(owner, didLoad: reply.body)
            }
            owner.client?.urlProtocolDidFinishLoading(owner)
        } catch {
            owner.client?.urlProtocol(owner, didFailWithError: error)
        }
    }

    private func response(for reply: RESTResponse) throws -> HTTPURLResponse {
        var headers = SessionPlatform.deliverable(reply.headers)
        headers["Content-Length"] = reply.status == 204 || reply.status == 304 ? nil : String(reply.body.count)
        let fields: [String: String] = headers.reduce(into: [:]) { $0[$1.name] = headers[$1.name] }
        let response = owner?.request.url.flatMap {
            HTTPURLResponse(url: $0, statusCode: reply.status, httpVersion: "HTTP/1.1", headerFields: fields)
        }
        guard let response else { throw URLError(.badServerResponse) }
        return response
    }

    /// Ends at the timeout even if a controller goes on.
    private static func result(of request: URLRequest, from responder: any HTTPResponder) async -> Outcome {
        let (results, continuation) = AsyncStream<Outcome>.makeStream()
        // No limit, or one too long to count in nanoseconds, becomes a year.
        let seconds = request.timeoutInterval > 0 ? min(request.timeoutInterval, 31_536_000) : 31_536_000
        let work = Task {
            do {
                let (method, fields) = (request.httpMethod ?? "GET", request.allHTTPHeaderFields ?? [:])
                guard let url = request.url else { throw URLError(.badURL) }
                let body = try await request.wholeBody()
                try Task.checkCancellation()
                let sent = RESTRequest(method: .init(rawValue: method), url: url, headers: .init(fields), body: body)
                continuation.yield(.success(try await responder.response(to: sent)))
            } catch {
                continuation.yield(.failure(error))
            }
        }
        let timer = Task {
            // An optimised build can abort in `sleep(for:)` when two modules specialise it.
            try await Task.sleep(nanoseconds: UInt64(seconds * 1e9))
            continuation.yield(.failure(failure(.timedOut, "the request timed out")))
        }
        defer {
            work.cancel()
            timer.cancel()
        }
        return await results.first { _ in true } ?? .failure(URLError(.cancelled))
    }

}
