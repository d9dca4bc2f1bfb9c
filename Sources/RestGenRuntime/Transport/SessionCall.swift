import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The delegate of one URLSession task, which turns its callbacks into one result.
package final class SessionCall: NSObject, URLSessionDataDelegate, Sendable {
    private struct State {
        var continuation: CheckedContinuation<RESTResponse, any Error>?
        var task: URLSessionTask?
        var body: Data = Data()
        var isCancelled: Bool = false
        var wasChallenged: Bool = false
    }

    /// How much is kept of a reply that is not 2xx.
    static let refusalLimit: Int = 1 << 20

    private let limit: Int
    private let state: Locked<State> = Locked(State())
    /// On Linux, URLSession traps if a task ends while its cancellation is under way. This lock keeps the two apart.
    private let hasEnded: Locked<Bool> = Locked(false)

    init(limit: Int) { self.limit = limit }

    func run(_ request: URLRequest, in session: URLSession) async throws -> RESTResponse {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                state.withLock { state in
                    guard !state.isCancelled else { return continuation.resume(throwing: CancellationError()) }
                    let task = session.dataTask(with: request)
                    task.delegate = self
                    state.continuation = continuation
                    state.task = task
                    task.resume()
                    watchForRedirect()
                }
            }
        } onCancel: {
            abandon(with: .failure(CancellationError()))
        }
    }

    private func abandon(with result: Result<RESTResponse, any Error>) {
        let task = state.withLock { state in
            state.isCancelled = true
            return state.task
        }
        finish(result)
        // Cancelling waits for the transfer's thread, and meanwhile the delegate's queue must go on dropping what arrives.
        if let task { DispatchQueue.global().async { self.hasEnded.withLock { if !$0 { task.cancel() } } } }
    }

    /// Linux gathers the body of a redirect without limit, and says nothing until it has ended.
    private func watchForRedirect() {
        #if canImport(FoundationNetworking)
            DispatchQueue.global().asyncAfter(deadline: .now() + .milliseconds(200)) { [weak self] in
                guard let self, let task = state.withLock({ $0.task }) else { return }
                guard let reply = task.response as? HTTPURLResponse else { return watchForRedirect() }
                if (301...308).contains(reply.statusCode) {
                    abandon(with: .success(RESTResponse(reply, body: Data())))
                }
            }
        #endif
    }

    private func finish(_ result: Result<RESTResponse, any Error>) {
        let continuation = state.withLock { state in
            defer { state = State(isCancelled: state.isCancelled) }
            return state.continuation
        }
        continuation?.resume(with: result)
    }

    package func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        guard let reply = dataTask.response as? HTTPURLResponse else { return }
        let isRefusal = !(200..<300).contains(reply.statusCode)
        let room = isRefusal ? min(limit, Self.refusalLimit) : limit
        let full: Data? = state.withLock { state in
            guard state.continuation != nil else { return nil }
            let left = max(room - state.body.count, 0)
            state.body.append(data.prefix(left))
            return data.count > left ? state.body : nil
        }
        guard let full else { return }
        abandon(with: isRefusal ? .success(RESTResponse(reply, body: full)) : .failure(RESTError.tooLarge(limit)))
    }

    package func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        hasEnded.withLock { _ in
            #if canImport(FoundationNetworking)
                // Answering for a task that has been cancelled meanwhile traps.
                guard task.state == .running else { return }
            #endif
            completionHandler(nil)
        }
    }

    // On Apple platforms, a method that a task's delegate lacks goes to the session's, which so decides on challenges.
    #if canImport(FoundationNetworking)
        package func urlSession(
            _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
            completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
        ) {
            // Default handling never ends here. Cancelling does, and leaves the 401 and its body with the task.
            state.withLock { $0.wasChallenged = true }
            hasEnded.withLock { _ in completionHandler(.cancelAuthenticationChallenge, nil) }
        }
    #endif

    package func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        hasEnded.withLock { $0 = true }
        let (body, wasChallenged) = state.withLock { ($0.body, $0.wasChallenged) }
        guard error == nil || wasChallenged, let reply = task.response as? HTTPURLResponse else {
            return finish(.failure(error ?? URLError(.badServerResponse)))
        }
        finish(.success(RESTResponse(reply, body: body)))
    }
}

extension RESTResponse {
    fileprivate init(_ reply: HTTPURLResponse, body: Data) {
        self.init(status: reply.statusCode, headers: RESTHeaders(reply.allHeaderFields), body: body)
    }
}
