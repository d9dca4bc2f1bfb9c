import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking

    /// What a URLProtocol needs to know of its task, where URLSession is swift-corelibs-foundation's.
    struct SessionPlatform: Sendable {
        /// The request as it would be sent. URLSession has not applied its configuration to it.
        let request: URLRequest
        private let task: URLSessionTask

        init(for owner: URLProtocol, configuration: URLSessionConfiguration?) throws {
            let call = owner.task?.delegate as? SessionCall
            // A download traps when it ends without a file, and a protocol is not shown the body of an upload.
            guard let task = owner.task, !(task is URLSessionDownloadTask), !(task is URLSessionWebSocketTask),
                !(task is URLSessionUploadTask) || owner.request.httpBodyStream != nil || call != nil
            else {
                let reason =
                    "on this platform a mock's session serves only data tasks; set httpBody, or use listen(port:)"
                throw URLLoad.failure(.unsupportedURL, reason)
            }
            var request = owner.request
            if task is URLSessionUploadTask, let call { request.httpBody = call.request.body }
            // A request that has no limit of its own reports 60 seconds.
            if request.timeoutInterval == 60, let limit = configuration?.timeoutIntervalForRequest {
                request.timeoutInterval = limit
            }
            // A transport has added them itself, and left out those that must not follow a redirect.
            let headers = call != nil ? nil : configuration?.httpAdditionalHeaders
            for (name, value) in headers ?? [:] where request.value(forHTTPHeaderField: "\(name.base)") == nil {
                request.setValue("\(value)", forHTTPHeaderField: "\(name.base)")
            }
            (self.request, self.task) = (request, task)
        }

        /// Whether a body can be given in pieces. A task with a completion handler would keep only the last.
        var takesPieces: Bool { task.delegate is any URLSessionDataDelegate }

        /// An answer is safe only on the task's own queue. Resuming a task calls `startLoading` there.
        func answer(keeping keep: @escaping @Sendable () -> Void, delivering _: @escaping @Sendable () -> Void) {
            DispatchQueue.global().async {
                task.suspend()
                keep()
                task.resume()
            }
        }

        /// Whether a task that stops loading will not start again. One that was suspended may be running by now.
        static func isOver(_ task: URLSessionTask?) -> Bool { task?.state != .suspended && task?.state != .running }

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
    }
#else
    /// What a URLProtocol needs to know of its task, on Apple's platforms.
    struct SessionPlatform: @unchecked Sendable {
        let request: URLRequest
        let takesPieces: Bool = true
        /// A protocol must answer on the thread that started it.
        private let runLoop: CFRunLoop = CFRunLoopGetCurrent()
        private let modes: [String] = [RunLoop.Mode.default, RunLoop.current.currentMode].compactMap { $0?.rawValue }

        init(for owner: URLProtocol, configuration: URLSessionConfiguration?) throws { request = owner.request }

        func answer(keeping keep: @escaping @Sendable () -> Void, delivering deliver: @escaping @Sendable () -> Void) {
            keep()
            CFRunLoopPerformBlock(runLoop, modes as CFArray, deliver)
            CFRunLoopWakeUp(runLoop)
        }

        static func isOver(_ task: URLSessionTask?) -> Bool { task?.state != .suspended }
        static func deliverable(_ headers: RESTHeaders) -> RESTHeaders { headers }
        static func registerFirst(_ type: URLProtocol.Type) { _ = URLProtocol.registerClass(type) }
        static func sharedSessionAsks(_ type: URLProtocol.Type, about url: URL) -> Bool { true }
    }
#endif
