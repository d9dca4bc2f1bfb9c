import Foundation
import RestGenHTTPServer
import RestGenRuntime

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// One request of URLSession's on its way through a mock. Its state is touched only where URLSession calls its owner.
final class URLLoad: @unchecked Sendable {
    private weak var owner: URLProtocol?
    private var work: Task<Void, Never>?
    private var timer: Task<Void, Never>?
    private var result: Result<RESTResponse, URLError>?
    private var isLoading: Bool = false
    private var isOver: Bool = false

    init(for owner: URLProtocol, responder: (any HTTPResponder)?) {
        self.owner = owner
        do {
            guard let responder else {
                throw Self.failure(.cannotConnectToHost, "the session's mock has been released")
            }
            let platform = try SessionPlatform(for: owner)
            let request = try Self.request(from: owner.request, platform: platform)
            let end: @Sendable (Result<RESTResponse, URLError>) -> Void = { result in
                platform.perform { self.end(with: result) }
            }
            work = Task { end(await Self.answer(request, body: platform.body, by: responder)) }
            timer = Task {
                // An optimised build can abort in `sleep(for:)` when two modules specialise it.
                guard (try? await Task.sleep(nanoseconds: UInt64(platform.timeout * 1e9))) != nil else { return }
                end(.failure(Self.failure(.timedOut, "the request timed out")))
            }
        } catch {
            result = .failure(error as? URLError ?? URLError(.unknown))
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
        cancelTasks()
    }

    static func failure(_ code: URLError.Code, _ reason: String) -> URLError {
        URLError(code, userInfo: [NSLocalizedDescriptionKey: reason])
    }

    private func end(with result: Result<RESTResponse, URLError>) {
        if self.result == nil { self.result = result }
        cancelTasks()
        deliver()
    }

    private func cancelTasks() {
        work?.cancel()
        timer?.cancel()
        (work, timer) = (nil, nil)
    }

    private func deliver() {
        guard isLoading, !isOver, let result, let owner, owner.task?.state != .canceling else { return }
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

    private static func request(from request: URLRequest, platform: SessionPlatform) throws -> HTTPRequest {
        guard let url = request.url else { throw URLError(.badURL) }
        var headers = platform.sessionHeaders
        for (name, value) in RESTHeaders(request.allHTTPHeaderFields ?? [:]) { headers[name] = value }
        return HTTPRequest(RESTMethod(rawValue: request.httpMethod ?? "GET"), url, headers: headers, body: nil)
    }

    private static func answer(
        _ request: HTTPRequest, body: URLLoadBody, by responder: any HTTPResponder
    ) async -> Result<RESTResponse, URLError> {
        var request = request
        do {
            request.body = try await body.read()
        } catch {
            return .failure(error)
        }
        if Task.isCancelled { return .failure(URLError(.cancelled)) }
        return switch await responder.outcome(for: request) {
        case .reply(let response): .success(response)
        case .timeout: .failure(failure(.timedOut, "the request timed out"))
        case .drop: .failure(failure(.networkConnectionLost, "the connection was lost"))
        }
    }
}
