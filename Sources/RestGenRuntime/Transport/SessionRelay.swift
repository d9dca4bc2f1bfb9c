#if canImport(FoundationNetworking)
    import Foundation
    import FoundationNetworking

    extension URLSession {
        /// A session whose tasks' own delegates hear of everything.
        static func relaying(_ configuration: URLSessionConfiguration) -> URLSession {
            URLSession(configuration: configuration, delegate: SessionRelay(), delegateQueue: ThrottledQueue())
        }
    }

    /// Slows the transfer down while its delegate is behind. libcurl can inflate gigabytes before a cancellation reaches it.
    private final class ThrottledQueue: OperationQueue, @unchecked Sendable {
        private let backlog: Locked<Int> = Locked(0)

        override init() {
            super.init()
            maxConcurrentOperationCount = 1
        }

        override func addOperation(_ block: @escaping @Sendable () -> Void) {
            let count = backlog.withLock { count in
                count += 1
                return count
            }
            // It never waits for the delegate, which may itself be waiting for the transfer's thread.
            if count > 1024 { Thread.sleep(forTimeInterval: 0.001) }
            super.addOperation { [backlog] in
                block()
                backlog.withLock { $0 -= 1 }
            }
        }
    }

    /// Hands data and completion to each task's own delegate, which Linux tells only of redirects and challenges.
    private final class SessionRelay: NSObject, URLSessionDataDelegate, Sendable {
        func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
            (dataTask.delegate as? SessionCall)?.urlSession(session, dataTask: dataTask, didReceive: data)
        }

        func urlSession(
            _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
            completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
        ) {
            (dataTask.delegate as? SessionCall)?.begin(response)
            completionHandler(.allow)
        }

        func urlSession(
            _ session: URLSession, task: URLSessionTask, didSendBodyData bytesSent: Int64, totalBytesSent: Int64,
            totalBytesExpectedToSend: Int64
        ) {
            (task.delegate as? SessionCall)?.request.meter?.sent(totalBytesSent, of: totalBytesExpectedToSend)
        }

        func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
            (task.delegate as? SessionCall)?.urlSession(session, task: task, didCompleteWithError: error)
        }
    }
#endif
