#if canImport(FoundationNetworking)
    import Foundation
    import FoundationNetworking

    /// Hands a session's callbacks to each task's own delegate, as Apple's URLSession does by itself.
    final class SessionRelay: NSObject, URLSessionDataDelegate, Sendable {
        func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
            (dataTask.delegate as? SessionCall)?.urlSession(session, dataTask: dataTask, didReceive: data)
        }

        func urlSession(
            _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
            newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
        ) {
            completionHandler(nil)
        }

        func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
            (task.delegate as? SessionCall)?.urlSession(session, task: task, didCompleteWithError: error)
        }
    }
#endif
