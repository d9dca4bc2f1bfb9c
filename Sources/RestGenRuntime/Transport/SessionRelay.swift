#if canImport(FoundationNetworking)
    import Foundation
    import FoundationNetworking

    /// Hands data and completion to each task's own delegate, which Linux tells only of redirects and challenges.
    final class SessionRelay: NSObject, URLSessionDataDelegate, Sendable {
        func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
            (dataTask.delegate as? SessionCall)?.urlSession(session, dataTask: dataTask, didReceive: data)
        }

        func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
            (task.delegate as? SessionCall)?.urlSession(session, task: task, didCompleteWithError: error)
        }
    }
#endif
