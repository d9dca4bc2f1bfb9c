import Foundation
import RestGenBlueprint
import RestGenRuntime

/// The way of a request: latency, a planned failure, its route, credentials, a controller, the action, the log.
extension MockServer: MockResponder {
    /// What is decided when a request arrives.
    private final class Arrival {
        let request: MockRequest
        let catalog: Catalog
        let match: Result<Router.Match, Refusal>
        let prepared: PreparedRoute?
        let started: ContinuousClock.Instant = .now
        var delay: Duration = .zero
        var failure: MockFailure?
        var controller: Controller?

        init(_ request: MockRequest, in catalog: Catalog) {
            var request = request
            do {
                let found = try catalog.router.match(request.method, request.path)
                (match, prepared, request.parameters) = (.success(found), catalog.routes[found.route], found.values)
            } catch {
                (match, prepared, request.parameters) = (.failure(error), nil, [:])
            }
            (self.request, self.catalog) = (request, catalog)
        }

        var errors: ErrorReply { ErrorReply(route: prepared?.route, catalog: catalog) }
    }

    package func immediateOutcome(for request: MockRequest) -> MockOutcome? {
        guard let arrival = arrive(request, canWait: false) else { return nil }
        return finish(arrival, with: refusal(of: arrival) ?? .reply(respond(to: arrival)))
    }

    package func outcome(for request: MockRequest) async -> MockOutcome {
        guard let arrival = arrive(request, canWait: true) else { return .drop }
        if arrival.delay > .zero, (try? await clock.sleep(for: arrival.delay)) == nil {
            return finish(arrival, with: .drop)
        }
        if let outcome = refusal(of: arrival) { return finish(arrival, with: outcome) }
        guard let controller = arrival.controller else {
            return finish(arrival, with: .reply(respond(to: arrival)))
        }
        do {
            let response = try await controller(arrival.request) { [catalog = arrival.catalog] in
                self.respond(to: Arrival($0, in: catalog))
            }
            return finish(arrival, with: .reply(response))
        } catch {
            return finish(
                arrival, with: error is CancellationError ? .drop : .reply(arrival.errors.response(for: error)))
        }
    }

    /// Nil, with nothing used up, if the request would have to wait and cannot.
    private func arrive(_ request: MockRequest, canWait: Bool) -> Arrival? {
        let arrival = Arrival(request, in: catalog)
        return settings.withLock { settings in
            if !settings.controllers.isEmpty, let route = arrival.prepared?.route {
                let resource = arrival.prepared?.table?.name
                let general: String? =
                    switch route.kind {
                    case .nestedList: "list"
                    case .nestedCreate: "create"
                    default: nil
                    }
                arrival.controller =
                    [route.name, general ?? route.name].lazy.compactMap { [settings] in
                        settings.controllers[.init(resource: resource, route: $0)]
                    }.first
            }
            guard canWait || (arrival.controller == nil && settings.latency.upperBound <= .zero) else { return nil }
            arrival.delay = settings.takeDelay()
            arrival.failure = settings.takeFailure(request, router: arrival.catalog.router)
            return arrival
        }
    }

    /// The outcome of a request that never reaches its action.
    private func refusal(of arrival: Arrival) -> MockOutcome? {
        switch arrival.failure {
        case .timeout: return .timeout
        case .droppedConnection: return .drop
        case .status(let status, let body?, var headers):
            headers["Content-Type"] =
                headers["Content-Type"] ?? ((try? JSONValue(json: body)) == nil ? "text/plain" : "application/json")
            return .reply(RESTResponse(status: status, headers: headers, body: body))
        case .status(let status, nil, let headers):
            return .reply(
                arrival.errors.response(
                    for: Refusal(status: status, message: "the mock was told to fail", headers: headers)))
        case nil:
            do {
                try credentials?.check(arrival.request, for: arrival.prepared?.route.auth ?? .none)
                return nil
            } catch {
                return .reply(arrival.errors.response(for: error))
            }
        }
    }

    private func respond(to arrival: Arrival) -> RESTResponse {
        do {
            let (request, match) = (arrival.request, try arrival.match.get())
            let (serializer, now, isLenient) = settings.withLock { settings in
                let serializer = arrival.prepared?.table.map {
                    settings.serializers[$0.name]?.backed(by: settings.serializer) ?? settings.serializer
                }
                return (serializer ?? MockSerializer(), settings.now, settings.ignoresUnknownParameters)
            }
            func perform() throws -> RESTResponse {
                let call = try Call(request, match: match, catalog: arrival.catalog)
                let unwrap = call.route.body?.part == .value ? nil : serializer.request
                let (content, time) = (try RequestContent(request, body: call.route.body, unwrap: unwrap), now())
                let answer = try transact(in: arrival.catalog) {
                    try Performer(
                        call: call, content: content, transaction: $0, now: time, ignoresUnknownParameters: isLenient
                    ).perform()
                }
                return try answer.response(to: call, serializer: serializer)
            }
            // A serializer may answer differently each time.
            guard let route = arrival.prepared, route.isListing, serializer.list == nil,
                let revision = try store.revision()
            else { return try perform().unlessKnown(to: request) }
            let key = ReplyCache.Key(
                route: route, target: ExactText(request.target), origin: ExactText(request.origin),
                ignoresUnknownParameters: isLenient)
            if let kept = replies.withLock({ $0.reply(for: key, at: revision) }) {
                return kept.unlessKnown(to: request)
            }
            let response = try perform()
            replies.withLock { $0.keep(response, for: key, at: revision) }
            return response.unlessKnown(to: request)
        } catch {
            return arrival.errors.response(for: error)
        }
    }

    private func finish(_ arrival: Arrival, with outcome: MockOutcome) -> MockOutcome {
        var request = arrival.request
        if request.body.count > 64 << 10 { request.body = Data(request.body.prefix(64 << 10)) }
        let name = arrival.prepared?.name
        let status: Int? = if case .reply(let response) = outcome { response.status } else { nil }
        let (date, duration) = (now(), arrival.started.duration(to: .now))
        let (entry, observer) = settings.withLock { settings in
            settings.requestCount += 1
            let entry = MockLogEntry(
                id: settings.requestCount, request: request, route: name, status: status, date: date, duration: duration
            )
            settings.log.append(entry)
            return (entry, settings.onRequest)
        }
        observer?(entry)
        return outcome
    }
}
