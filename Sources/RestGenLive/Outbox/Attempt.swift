import Foundation
import RestGenRuntime

/// One try at sending one entry.
@MainActor
struct Attempt {
    /// What the pass does next.
    enum Step {
        /// The entry has gone, or waits for the app.
        case next
        /// The entry has changed, and can be tried again at once.
        case again
        case later
        /// No other entry would fare better.
        case stop
    }

    private let outbox: Outbox
    private let store: LiveStore
    private let write: QueuedWrite
    /// Nil if the app no longer has the type.
    private let model: (any RESTRecord.Type)?
    private let kind: Delivery.Kind

    init(outbox: Outbox, store: LiveStore, write: QueuedWrite) {
        (self.outbox, self.store, self.write) = (outbox, store, write)
        model =
            store.resource(named: write.resource)?.recordType ?? write.typeName.flatMap(_typeByName)
            as? any RESTRecord.Type
        kind = write.action == .create ? .create : write.action == .update ? .update : .delete
    }

    func run() async throws -> Step {
        guard write.needs.isEmpty else {
            return try await stop(as: .refused, "it points to a record that was never made")
        }
        // It goes once the app has used its resource in this scope.
        guard !write.call.needsRoute && write.read?.needsRoute != true || route(kind) != nil else { return .later }
        do {
            if outbox.schedule.isDoubtful, try await !serverAnswers() { return .stop }
            var refusedTag: String?
            for _ in 0..<4 {
                var current: Exchange?
                if kind == .update || kind == .create && !write.isUnsent && !isRemembered {
                    guard kind == .update || !write.isProvisional else {
                        return try await stop(as: .uncertain, "the server may or may not have stored it")
                    }
                    current = try await read()
                    if write.read != nil, let step = try await compare(with: current) { return step }
                }
                // Some servers refuse their own tags.
                let tag = current?.response.headers["ETag"].flatMap {
                    $0.hasPrefix("W/") || $0 == refusedTag ? nil : $0
                }
                do {
                    return try await send(over: current, tag: tag)
                } catch let error as RESTError where error.status == 412 && tag != nil {
                    refusedTag = tag
                }
            }
            return .later
        } catch let error as RESTError {
            return try await step(after: error)
        }
    }

    /// Whether the server would answer a repeat of the create with its first reply. Clocks drift, so this leaves a margin.
    private var isRemembered: Bool {
        guard let lifetime = write.call.idempotency?.lifetime, let sentAt = write.sentAt else { return false }
        return (-1..<lifetime * 0.9).contains(Date().timeIntervalSince1970 - sentAt)
    }

    private func route(_ kind: Delivery.Kind) -> RESTEndpoint? {
        func sample<Model: RESTRecord>(_ type: Model.Type) -> RESTEndpoint? {
            let routes = store.resource(of: type).knownRoutes[write.scope] ?? RESTResourceRoutes<Model>.unscoped
            return routes?.sample(kind, key: Model.restKey(spelled: write.key) ?? "")
        }
        return model.flatMap { sample($0) }
    }

    /// While the network loses requests, each create that was tried would become uncertain. So a read goes first.
    private func serverAnswers() async throws -> Bool {
        if kind == .create {
            do {
                try await store.client.perform(write.call.endpoint(route: route(kind)).probe)
            } catch let error as RESTError where error.isServerAway {
                outbox.error = error
                return false
            } catch {}
        }
        outbox.schedule.isDoubtful = kind != .create && outbox.schedule.isDoubtful
        return true
    }

    /// Nil if the server lacks the record, or there is no way to ask.
    private func read() async throws -> Exchange? {
        guard let call = write.read else { return nil }
        let endpoint = call.reporting(try call.endpoint(route: route(.read)), .read, of: model, key: write.key)
        do {
            // Servers weaken or respell the ETag of a compressed reply.
            return try await store.client.exchange(
                endpoint.cachePolicy(.reloadIgnoringLocalCacheData).header("Accept-Encoding", "identity"))
        } catch let error as RESTError where error.isAbsence {
            return nil
        }
    }

    /// A reply's record as the model would write it, so that another spelling of a value is no change.
    private func normalised(_ json: JSONValue, from kind: Delivery.Kind) -> (read: JSONValue, standard: JSONValue)? {
        func convert<Model: RESTRecord>(_ type: Model.Type) throws -> (JSONValue, JSONValue) {
            let record = try Model.restRead(
                json, over: nil, key: Model.restKey(spelled: write.key), recipe: route(kind)?.replyRecipe)
            return (
                try WireCoding.tree(record, recipe: route(.read)?.replyRecipe, collectsFiles: false).json,
                WireCoding.storable(record) ?? [:]
            )
        }
        return model.flatMap { try? convert($0) }
    }

    /// Nil if the write is to be sent.
    private func compare(with current: Exchange?) async throws -> Step? {
        guard let current else { return kind == .create ? nil : try await conflict(theirs: nil, [:]) }
        let wire = try current.value(JSONValue.self)
        guard wire.object != nil || wire.array != nil else { throw RESTError(.decoding, "the reply is not a record") }
        let theirs = normalised(wire, from: .read)
        func has(_ value: JSONValue, at path: JSONPath) -> Bool {
            // A field that the app's model has lost is compared as it is on the wire.
            wire[path] ?? .null == value || theirs?.read[path] == value
        }
        guard kind == .update else {
            let isOurs = (write.call.body?.object ?? [:]).allSatisfy {
                wire[$0.key] == nil || has($0.value, at: JSONPath(key: $0.key))
            }
            return isOurs
                ? try await finish(current, from: .read)
                : try await stop(as: .uncertain, "the server has a record of this key, with other values")
        }
        var (clashes, isApplied): ([String: JSONValue], Bool) = ([:], true)
        for change in write.changes {
            let path = try JSONPath(parsing: change.path)
            guard !has(change.mine, at: path) else { continue }
            isApplied = false
            if change.isBlind != true, !has(change.base, at: path) {
                clashes[change.name] = theirs?.read[path] ?? wire[path] ?? .null
            }
        }
        guard clashes.isEmpty else { return try await conflict(theirs: theirs?.standard ?? wire, clashes) }
        return isApplied && !write.changes.isEmpty ? try await finish(current, from: .read) : nil
    }

    private func send(over current: Exchange?, tag: String?) async throws -> Step {
        let files = try await outbox.file.run { [write] in try write.files.mapValues($0.file) }
        var endpoint = try write.call.endpoint(route: route(kind), files: files, over: current?.value(JSONValue.self))
        endpoint = write.call.reporting(endpoint, kind, of: model, key: write.key).header("If-Match", tag)
        if let header = write.call.idempotency?.header { endpoint = endpoint.header(header, write.idempotencyKey) }
        // It is marked before it leaves, so that a launch which ends now does not take it for unsent.
        guard try await update({ $0.sentAt = $0.sentAt ?? Date().timeIntervalSince1970 }) else { return .again }
        // The store hears of a create once its object has the real key.
        let fate =
            outbox.isPaused
            ? .notStored(CancellationError())
            : await Write(kind: kind, endpoint: kind == .create ? endpoint.unreported : endpoint).send(
                with: store.client)
        switch fate {
        case .stored(let exchange, _):
            outbox.schedule.isDoubtful = false
            return try await finish(exchange, from: kind)
        case .notStored(let error):
            try await update { $0.sentAt = write.sentAt }
            throw error
        case .unknown(let error):
            (outbox.schedule.isDoubtful, outbox.error) = (true, error)
            let wait = (error as? RESTError)?.response?.retryAfter
            if let wait { outbox.schedule.notBefore = store.elapsed() + wait }
            guard write.isProvisional, write.call.idempotency == nil else { return wait == nil ? .later : .stop }
            _ = try await stop(
                as: .uncertain, "the server may or may not have stored it: \(error)", error as? RESTError)
            return wait == nil ? .next : .stop
        }
    }

    private func finish(_ exchange: Exchange, from source: Delivery.Kind) async throws -> Step {
        let reply = kind == .delete || exchange.response.isEmpty ? nil : try? exchange.value(JSONValue.self)
        let record = reply.flatMap { normalised($0, from: source) }
        var key: JSONValue?
        if write.isProvisional {
            let named = reply.flatMap { reply in
                write.keyPath.flatMap { try? JSONPath(parsing: $0) }.flatMap { reply[$0] }
            }
            let located = (try? exchange.locationKey()).map { text in
                Int64(write.key) == nil ? .string(text) : JSONNumber(text: text).map(JSONValue.number) ?? .null
            }
            key = [named, located].compactMap { $0 }.first { !["", ".", ".."].contains($0.scalarText ?? "") }
        }
        // A login page in place of the server answers 200 too.
        let isForeign =
            exchange.response.headers["Content-Type"]?.hasPrefix("text/html") == true && reply == nil
            && !exchange.response.isEmpty
        if write.isProvisional, key == nil, isForeign || !outbox.ledger.writes(needing: write.key).isEmpty {
            return try await stop(
                as: .uncertain, "the server answered \(exchange.response.status), but not with the new record's key")
        }
        guard !isForeign || kind != .create || key != nil else { return .later }
        let made =
            kind == .create
            ? record?.standard ?? key.map { write.record.replacing(write.key, with: $0) } ?? write.record : nil
        try await outbox.transact(reply: made) { [write, key] ledger in
            guard !write.isProvisional || key != nil else { return ledger.discarding(write) }
            return try ledger.finishing(
                write, key: key,
                record: record?.read ?? (reply?.object == nil || source != .read && kind == .update ? nil : reply))
        }
        if kind == .create, record == nil { store.resource(named: write.resource)?.doubtAll() }
        return .next
    }

    private func step(after error: RESTError) async throws -> Step {
        let status = error.status ?? 0
        if error.kind == .status, let wait = error.response?.retryAfter, status == 429 || status == 503 {
            outbox.schedule.notBefore = store.elapsed() + wait
            outbox.error = error
            return .stop
        }
        let isUnreachable = error.isBreak || error.cause is URLError || (error.cause as? RESTError)?.isBreak == true
        if error.kind == .authentication && !isUnreachable || error.kind == .status && status == 401 {
            (outbox.isPaused, outbox.error) = (true, error)
            return .stop
        }
        if kind == .update, error.isAbsence { return try await conflict(theirs: nil, [:]) }
        // A server that is still at work on the first request answers its repeat with 409.
        let isPassing = [408, 425, 429].contains(status) || status == 409 && isRemembered
        if error.kind == .invalidRequest || error.kind == .status && (400..<500).contains(status) && !isPassing {
            return try await stop(as: .refused, "\(error)", error)
        }
        outbox.error = error
        return isUnreachable || status == 429 || (502...504).contains(status) ? .stop : .later
    }

    private func conflict(theirs: JSONValue?, _ clashes: [String: JSONValue]) async throws -> Step {
        let isSet = try await update { write in
            write.stop(
                as: .conflict,
                theirs == nil
                    ? "the record is gone"
                    : "the server's \(clashes.keys.sorted().joined(separator: ", ")) changed meanwhile")
            (write.theirs, write.clashes, write.sentAt) = (theirs, clashes, nil)
        }
        guard isSet, let stopped = outbox.ledger.writes[write.id] else { return .again }
        if theirs == nil { store.resource(named: write.resource)?.doubtAll() }
        guard let resolution = outbox.onConflict?(OutboxEntry(write: stopped)),
            theirs != nil || resolution == .keepTheirs
        else { return .next }
        try await outbox.transact { ledger in
            try ledger.writes[stopped.id].map { try ledger.resolving($0, resolution) } ?? Ledger.Changes()
        }
        return .again
    }

    private func stop(as state: OutboxEntry.State, _ message: String, _ error: RESTError? = nil) async throws -> Step {
        let isSet = try await update {
            $0.stop(as: state, message, error)
            // Only a refusal of the create itself, as against of the read before it, says that the server lacks it.
            if state == .refused, kind != .create || write.isUnsent || isRemembered { $0.sentAt = nil }
        }
        return isSet ? .next : .again
    }

    /// False if the app has changed or dropped the entry since this attempt began.
    @discardableResult
    private func update(_ change: @escaping (inout QueuedWrite) -> Void) async throws -> Bool {
        var isSame = false
        try await outbox.transact { [write] ledger in
            guard var now = ledger.writes[write.id] else { return Ledger.Changes() }
            var bare = now
            bare.sentAt = write.sentAt
            isSame = bare == write
            change(&now)
            return isSame && now != ledger.writes[write.id] ? Ledger.Changes(writes: [write.id: now]) : Ledger.Changes()
        }
        return isSame
    }
}
