import Foundation

/// Loads the records that relations name. Those that are asked for at once share requests.
actor RecordLoader {
    private typealias Outcome = Result<any RESTRecord, any Error>

    /// The keys of one resource that are loaded together.
    private final class Flight {
        var keys: [any RESTValue] = []
        var waiters: [String: [UUID: AsyncStream<Outcome>.Continuation]] = [:]
        var task: Task<Void, Never>?
        /// Nil while it takes more keys.
        var started: Moment?
    }

    /// By their resource and scope.
    private var gathering: [RecordAddress: Flight] = [:]
    private var flights: [RecordAddress: Flight] = [:]

    func record<Model: RESTRecord>(_ key: any RESTValue, by routes: RESTResourceRoutes<Model>, with client: RESTClient)
        async throws -> Model
    {
        let (address, ticket) = (RecordAddress(Model.self, scope: routes.scope, key: key.restText), UUID())
        let flight =
            flights[address].flatMap { $0.started.map { $0 > client.changedAt } ?? true ? $0 : nil }
            ?? open(routes, client)
        if flight.waiters[address.key] == nil { flight.keys.append(key) }
        flights[address] = flight
        let (outcomes, waiter) = AsyncStream<Outcome>.makeStream()
        flight.waiters[address.key, default: [:]][ticket] = waiter
        defer {
            flight.waiters[address.key]?[ticket] = nil
            if flight.waiters[address.key]?.isEmpty != false {
                flight.waiters[address.key] = nil
                if flights[address] === flight { flights[address] = nil }
            }
            if flight.waiters.isEmpty, flight.started != nil { flight.task?.cancel() }
        }
        for await outcome in outcomes { if let record = try outcome.get() as? Model { return record } }
        throw CancellationError()
    }

    private func open<Model>(_ routes: RESTResourceRoutes<Model>, _ client: RESTClient) -> Flight {
        let (name, batch) = (RecordAddress(Model.self, scope: routes.scope, key: ""), Model.restRecord.batch)
        if let flight = gathering[name], flight.keys.count < batch?.limit ?? 0 { return flight }
        let flight = Flight()
        if batch != nil { gathering[name] = flight }
        flight.task = Task {
            // A screen asks row by row, so this waits until the asking pauses.
            var count = 0
            for _ in 0..<20 where batch != nil && count < flight.keys.count {
                count = flight.keys.count
                try? await Task.sleep(for: .milliseconds(5))
            }
            if gathering[name] === flight { gathering[name] = nil }
            flight.started = .next()
            let keys = flight.keys.filter { flight.waiters[$0.restText] != nil }
            for await (key, outcome) in Self.load(keys, by: routes, with: client) {
                let address = RecordAddress(Model.self, scope: routes.scope, key: key)
                if flights[address] === flight { flights[address] = nil }
                for (_, waiter) in flight.waiters[key] ?? [:] { waiter.yield(outcome) }
            }
            flight.task = nil
        }
        return flight
    }

    /// One list for all, and then a `get` for each that it lacks: a server may ignore the parameter, or hide some.
    private static func load<Model>(
        _ keys: [any RESTValue], by routes: RESTResourceRoutes<Model>, with client: RESTClient
    ) -> AsyncStream<(String, Outcome)> {
        let (stream, results) = AsyncStream<(String, Outcome)>.makeStream()
        let task = Task {
            defer { results.finish() }
            var missing = Set(keys.map(\.restText))
            do {
                var page = keys.count > 1 ? try await list(keys, by: routes, with: client) : nil
                while let current = page {
                    let wanted = current.filter { missing.remove($0.restAnyKey.restText) != nil }
                    for record in wanted { results.yield((record.restAnyKey.restText, .success(record))) }
                    page = missing.isEmpty || wanted.count < current.count ? nil : try await current.next()
                }
            } catch let error as RESTError where error.isBreak || error.status == 429 || error.status ?? 0 > 500 {
                for key in missing { results.yield((key, .failure(error))) }
                return
            } catch {}
            await withDiscardingTaskGroup { group in
                for key in keys where missing.contains(key.restText) {
                    group.addTask {
                        do {
                            results.yield(
                                (key.restText, .success(try await client.value(routes.getEndpoint(key: key)) as Model)))
                        } catch {
                            results.yield((key.restText, .failure(error)))
                        }
                    }
                }
            }
        }
        results.onTermination = { _ in task.cancel() }
        return stream
    }

    private static func list<Model>(
        _ keys: [any RESTValue], by routes: RESTResourceRoutes<Model>, with client: RESTClient
    ) async throws -> RESTPage<Model>? {
        guard let batch = Model.restRecord.batch else { return nil }
        let query = routes.plainQuery?.restSetting("pageSize", to: keys.count)
        return try await client.page(
            routes.listEndpoint(query: query).query(
                batch.parameter, keys.map { try $0.jsonValue() }, style: batch.style))
    }
}

extension RESTClient {
    /// The record that a relation names, by a request that others may share.
    package func sharedRecord<Model>(_ key: any RESTValue, by routes: RESTResourceRoutes<Model>) async throws -> Model {
        guard lastReply == nil else { return try await value(routes.getEndpoint(key: key)) }
        return try await related.loader.record(key, by: routes, with: self)
    }
}
