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
        /// Whether the caller has the head of the reply, so that its body goes through the pipe.
        var isPiping: Bool = false
    }

    /// How much is kept of a reply that is not 2xx.
    static let refusalLimit: Int = 1 << 20

    package let request: RESTRequest
    /// Nil if the reply is read whole.
    private let pipe: ReplyPipe?
    private let state: Locked<State> = Locked(State())
    /// On Linux, URLSession traps if a task ends while its cancellation is under way. This lock keeps the two apart.
    private let hasEnded: Locked<Bool> = Locked(false)

    init(_ request: RESTRequest) {
        (self.request, pipe) = (request, request.reception == .whole ? nil : ReplyPipe())
    }

    func run(_ sent: URLRequest, in session: URLSession) async throws -> RESTResponse {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                state.withLock { state in
                    guard !state.isCancelled else { return continuation.resume(throwing: CancellationError()) }
                    let task =
                        request.upload.map { session.uploadTask(with: sent, fromFile: $0) }
                        ?? session.dataTask(with: sent)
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
        pipe?.close(result.map { _ in })
    }

    /// Hands a 2xx reply to a caller that reads it piece by piece. Any other is gathered first.
    func begin(_ response: URLResponse) {
        guard let pipe, let reply = response as? HTTPURLResponse, (200..<300).contains(reply.statusCode) else { return }
        let continuation = state.withLock { state in
            state.isPiping = true
            return state.continuation.take()
        }
        guard let continuation else { return }
        var head = RESTResponse(reply, body: Data())
        head.pipe = pipe
        head.content = pipe.body(count: length(of: reply)) { self.abandon(with: .failure(CancellationError())) }
        continuation.resume(returning: head)
    }

    private func length(of reply: HTTPURLResponse) -> Int64? {
        let isPlain = reply.value(forHTTPHeaderField: "Content-Encoding") ?? "identity" == "identity"
        let isSent = request.method != .head && reply.statusCode != 204
        return isPlain && isSent && reply.expectedContentLength >= 0 ? reply.expectedContentLength : nil
    }

    #if !canImport(FoundationNetworking)
        package func urlSession(
            _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
            completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
        ) {
            begin(response)
            completionHandler(.allow)
        }

        package func urlSession(
            _ session: URLSession, task: URLSessionTask, didSendBodyData bytesSent: Int64, totalBytesSent: Int64,
            totalBytesExpectedToSend: Int64
        ) {
            request.meter?.sent(totalBytesSent, of: totalBytesExpectedToSend)
        }
    #endif

    package func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        if let pipe, state.withLock({ $0.isPiping }) {
            do {
                return try pipe.write(data) {
                    #if canImport(FoundationNetworking)
                        return nil
                    #else
                        dataTask.suspend()
                        return dataTask.resume
                    #endif
                }
            } catch {
                return abandon(with: .failure(error))
            }
        }
        guard let reply = dataTask.response as? HTTPURLResponse else { return }
        let limit = request.maximumReplySize
        let isRefusal = !(200..<300).contains(reply.statusCode)
        let room = isRefusal ? min(limit, Self.refusalLimit) : limit
        let full: Data? = state.withLock { state in
            guard state.continuation != nil else { return nil }
            let left = max(room - state.body.count, 0)
            state.body.append(data.prefix(left))
            return data.count > left ? state.body : nil
        }
        if !isRefusal { request.meter?.received(Int64(state.withLock { $0.body.count }), of: length(of: reply)) }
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

extension RESTRequest {
    /// The file that URLSession reads as it sends. A small one goes as bytes.
    var upload: URL? { content?.count ?? 0 > Spool.memoryLimit ? content?.fileURL : nil }
}

extension RESTResponse {
    fileprivate init(_ reply: HTTPURLResponse, body: Data) {
        self.init(status: reply.statusCode, headers: RESTHeaders(reply.allHeaderFields), body: body)
    }
}
