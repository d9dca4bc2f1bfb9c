import Foundation
import RestGenHTTPServer
import RestGenWire

/// The way of a request: latency, a planned failure, credentials, a controller, the backend, the log.
extension MockServer: HTTPResponder {
    /// What is decided when a request arrives.
    private struct Arrival {
        let routed: RoutedRequest
        let started: ContinuousClock.Instant = .now
        var delay: Duration = .zero
        var failure: MockFailure?
        var controller: Controller?
    }

    package func immediateOutcome(for request: HTTPRequest) -> HTTPOutcome? {
        immediateOutcome(for: MockRequest(request))
    }

    package func outcome(for request: HTTPRequest) async -> HTTPOutcome { await outcome(for: MockRequest(request)) }

    package func immediateOutcome(for request: MockRequest) -> HTTPOutcome? {
        guard let arrival = arrive(request, canWait: false) else { return nil }
        return finish(arrival, with: refusal(of: arrival) ?? .reply(ownResponse(to: arrival.routed)))
    }

    package func outcome(for request: MockRequest) async -> HTTPOutcome {
        guard let arrival = arrive(request, canWait: true) else { return .drop }
        if arrival.delay > .zero, (try? await clock.sleep(for: arrival.delay)) == nil {
            return finish(arrival, with: .drop)
        }
        if let outcome = refusal(of: arrival) { return finish(arrival, with: outcome) }
        let routed = arrival.routed
        guard let controller = arrival.controller else { return finish(arrival, with: .reply(ownResponse(to: routed))) }
        do {
            let response = try await controller(readingBody(of: routed).request) {
                self.response(to: routed.replaced(by: $0))
            }
            return finish(arrival, with: .reply(response))
        } catch {
            return finish(arrival, with: error is CancellationError ? .drop : .reply(routed.response(for: error)))
        }
    }

    /// Nil, with nothing used up, if the request would have to wait and cannot.
    private func arrive(_ request: MockRequest, canWait: Bool) -> Arrival? {
        var arrival = Arrival(routed: backend.route(request))
        return settings.withLock { settings in
            arrival.controller = settings.controller(of: arrival.routed)
            guard canWait || (arrival.controller == nil && settings.latency.upperBound <= .zero) else { return nil }
            (arrival.delay, arrival.failure) = (settings.takeDelay(), settings.takeFailure(for: arrival.routed))
            return arrival
        }
    }

    /// The outcome of a request that never reaches its action.
    private func refusal(of arrival: Arrival) -> HTTPOutcome? {
        let routed = arrival.routed
        switch arrival.failure {
        case .timeout: return .timeout
        case .droppedConnection: return .drop
        case .status(let status, let body?, var headers):
            headers["Content-Type"] =
                headers["Content-Type"] ?? ((try? JSONValue(json: body)) == nil ? "text/plain" : "application/json")
            return .reply(RESTResponse(status: status, headers: headers, body: body))
        case .status(let status, nil, let headers):
            return .reply(routed.response(status: status, message: "the mock was told to fail", headers: headers))
        case nil:
            do {
                try credentials?.check(routed.request, for: routed.route?.auth ?? .none)
                return nil
            } catch {
                return .reply(routed.response(for: error))
            }
        }
    }

    private func ownResponse(to routed: RoutedRequest) -> RESTResponse {
        do { return response(to: try readingBody(of: routed)) } catch { return routed.response(for: error) }
    }

    private func response(to routed: RoutedRequest) -> RESTResponse {
        let (serializer, now, isLenient) = settings.withLock { settings in
            let serializer = routed.resource.map {
                settings.serializers[$0]?.backed(by: settings.serializer) ?? settings.serializer
            }
            return (serializer ?? MockSerializer(), settings.now, settings.ignoresUnknownParameters)
        }
        return backend.response(to: routed, serializer: serializer, now: now, ignoresUnknownParameters: isLenient)
    }

    private func warn(_ message: String) {
        let isNew = settings.withLock {
            !$0.ignoresUnknownParameters && $0.warnings.count < MockSettings.logLimit
                && $0.warnings.insert(message).inserted
        }
        if isNew { try? FileHandle.standardError.write(contentsOf: Data("warning: \(message)\n".utf8)) }
    }

    private func finish(_ arrival: Arrival, with outcome: HTTPOutcome) -> HTTPOutcome {
        var (request, outcome) = (arrival.routed.request, outcome)
        if case .reply(let whole) = outcome {
            outcome = .reply(arrival.routed.ranged(writingBody(of: whole, to: arrival.routed)))
        }
        if request.body.count > 64 << 10 { request.body = Data(request.body.prefix(64 << 10)) }
        let name = arrival.routed.name
        let status: Int? = if case .reply(let response) = outcome { response.status } else { nil }
        if arrival.controller == nil, let name, case .reply(let response) = outcome,
            let ignored = response.headers[Backend.ignoredHeader]
        {
            warn("the mock of \(name) ignored \(ignored), which it cannot apply; a controller can")
        }
        let (date, duration) = (now(), arrival.started.duration(to: .now))
        let (entry, observer) = settings.withLock { settings in
            settings.requestCount += 1
            let entry = MockLogEntry(
                id: settings.requestCount, request: request, route: name, status: status, date: date, duration: duration
            )
            // Dropping several at once keeps the cost of moving the rest small.
            if settings.log.count == MockSettings.logLimit + 50 { settings.log.removeFirst(50) }
            settings.log.append(entry)
            return (entry, settings.onRequest)
        }
        observer?(entry)
        return outcome
    }
}

extension MockRequest {
    init(_ request: HTTPRequest) {
        self.init(
            method: request.method, target: request.target, headers: request.headers, body: request.body,
            origin: request.origin)
    }
}
