import Foundation
import RestGenRuntime

#if canImport(FoundationNetworking)
    import FoundationNetworking

    /// What a URLProtocol needs to know of its task, where URLSession is swift-corelibs-foundation's.
    ///
    /// That one hides an upload's body, the session's headers and the only queue on which an answer is safe. They are
    /// read by reflection; if a later toolchain renames them, requests fail and say so.
    struct SessionPlatform: Sendable {
        let body: URLLoadBody
        let sessionHeaders: RESTHeaders
        let timeout: TimeInterval
        private let queue: DispatchQueue

        /// Looked up in a task that never runs, since walking a live one would read what other threads write.
        private static let labels: [String?] = Mirror(reflecting: URLSessionTask()).children.map(\.label)

        init(for owner: URLProtocol) throws {
            let unsupported = { (what: String) in
                URLLoad.failure(.unsupportedURL, "a mock's session cannot serve \(what); use listen(port:)")
            }
            // URLSession traps when a download ends without a file, and offers no way to name one.
            guard let task = owner.task, !(task is URLSessionDownloadTask), !(task is URLSessionWebSocketTask) else {
                throw unsupported("this kind of task on this platform")
            }
            guard let queue = Self.field("workQueue", of: task) as? DispatchQueue,
                let session = Self.field("session", of: task) as? URLSession
            else { throw unsupported("this version of FoundationNetworking") }
            self.queue = queue
            let configuration = session.configuration
            sessionHeaders = RESTHeaders(configuration.httpAdditionalHeaders as? [String: String] ?? [:])
            // A request that has no limit of its own reports 60 seconds.
            let own = owner.request.timeoutInterval
            timeout = Self.bounded(own == 60 ? configuration.timeoutIntervalForRequest : own)

            let known = Self.field("knownBody", of: task).flatMap { Mirror(reflecting: $0).children.first?.value }
            switch known.flatMap({ Mirror(reflecting: $0).children.first?.value }) {
            case let data as DispatchData: body = .data(Data(data))
            case let stream as InputStream: body = .stream(stream)
            case let file as URL:
                guard let stream = InputStream(url: file) else { throw URLError(.cannotOpenFile) }
                body = .stream(stream)
            case nil where known == nil && owner.request.httpBodyStream == nil:
                throw unsupported("a body that a delegate supplies on this platform")
            default: body = URLLoadBody(of: owner.request)
            }
        }

        func perform(_ block: @escaping @Sendable () -> Void) { queue.async(execute: block) }

        /// A challenge that URLSession knows would never end, or be answered over the real network.
        static func deliverable(_ headers: RESTHeaders) -> RESTHeaders {
            var headers = headers
            let challenge = headers["WWW-Authenticate"]?.lowercased() ?? ""
            if challenge.contains("basic") || challenge.contains("digest") { headers["WWW-Authenticate"] = nil }
            return headers
        }

        /// Classes are asked in the order of their registration here, so the built-in ones go to the back.
        static func registerFirst(_ type: URLProtocol.Type) {
            _ = URLProtocol.registerClass(type)
            for builtIn in URLSessionConfiguration.default.protocolClasses ?? [] {
                URLProtocol.unregisterClass(builtIn)
                _ = URLProtocol.registerClass(builtIn)
            }
        }

        /// The shared session copies the registered classes when it is first used.
        static func sharedSessionAsks(_ type: URLProtocol.Type, about url: URL) -> Bool {
            let earlier = (URLSession.shared.configuration.protocolClasses ?? []).prefix { $0 != type }
            return !earlier.contains { ($0 as? URLProtocol.Type)?.canInit(with: URLRequest(url: url)) == true }
        }

        private static func field(_ label: String, of task: URLSessionTask) -> Any? {
            let mirrors = sequence(first: Mirror(reflecting: task)) { $0.superclassMirror }
            let fields = mirrors.first { $0.subjectType == URLSessionTask.self }?.children
            return labels.firstIndex(of: label).flatMap { fields?.dropFirst($0).first?.value }
        }
    }
#else
    /// What a URLProtocol needs to know of its task, on Apple's platforms.
    struct SessionPlatform: @unchecked Sendable {
        let body: URLLoadBody
        /// The request has them already.
        let sessionHeaders: RESTHeaders = RESTHeaders()
        let timeout: TimeInterval
        /// A protocol must answer on the thread that started it.
        private let runLoop: CFRunLoop = CFRunLoopGetCurrent()
        private let modes: [String] = [RunLoop.Mode.default, RunLoop.current.currentMode].compactMap { $0?.rawValue }

        init(for owner: URLProtocol) throws {
            body = URLLoadBody(of: owner.request)
            timeout = Self.bounded(owner.request.timeoutInterval)
        }

        func perform(_ block: @escaping @Sendable () -> Void) {
            CFRunLoopPerformBlock(runLoop, modes as CFArray, block)
            CFRunLoopWakeUp(runLoop)
        }

        static func deliverable(_ headers: RESTHeaders) -> RESTHeaders { headers }
        static func registerFirst(_ type: URLProtocol.Type) { _ = URLProtocol.registerClass(type) }
        static func sharedSessionAsks(_ type: URLProtocol.Type, about url: URL) -> Bool { true }
    }
#endif

extension SessionPlatform {
    /// No limit, or one too long to count in nanoseconds, becomes a year.
    private static func bounded(_ seconds: TimeInterval) -> TimeInterval {
        seconds > 0 ? min(seconds, 31_536_000) : 31_536_000
    }
}
