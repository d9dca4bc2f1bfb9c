import Foundation
import Observation
import RestGenRuntime

/// Keeps a live store's writes on disk, and sends them when it can. It belongs to one account, and to its store's server.
@MainActor @Observable
public final class Outbox {
    /// What was in the record store and cannot be sent.
    public struct DamagedEntry: Hashable, Sendable {
        /// What is wrong with it.
        public let reason: String
        /// What the store has, if it can say.
        public let content: JSONValue?
    }

    /// Whose writes these are.
    public let account: String
    /// Entries that could not be read. They are set apart until `discardDamaged()`.
    public private(set) var damaged: [DamagedEntry] = []
    /// Whether it sends nothing until `send()` is called: after a 401, a change of account, or the store's `clear()`.
    public internal(set) var isPaused: Bool = false
    /// Whether it is sending now.
    public internal(set) var isSending: Bool = false
    /// Why waiting entries could not go when it last tried.
    public internal(set) var error: (any Error)?
    /// Decides each new conflict. Nil leaves it to `resolve(_:_:)`.
    @ObservationIgnored public var onConflict: ((OutboxEntry) -> OutboxEntry.Resolution?)?

    let file: OutboxFile
    @ObservationIgnored private(set) var ledger: Ledger = Ledger()
    @ObservationIgnored private(set) weak var store: LiveStore?
    @ObservationIgnored var schedule: OutboxSchedule = OutboxSchedule()
    @ObservationIgnored private var isSuspended: Bool = false
    private var version: Int = 0
    @ObservationIgnored private var mark: JSONValue?
    @ObservationIgnored private var server: String?
    @ObservationIgnored private var lastTurn: Task<Void, Never>?

    /// Reads what the store has for this account. It throws if that cannot be read, or is of a later release.
    public init(store: any RESTRecordStore, account: String) throws {
        (self.account, file) = (account, OutboxFile(store: store, account: account))
        take(try file.read())
    }

    /// What the server has yet to take, oldest first.
    public var entries: [OutboxEntry] {
        _ = version
        return ledger.inOrder.map(OutboxEntry.init)
    }

    /// After a log-out, and from another account, its writes are kept but not shown.
    var isHidden: Bool { isSuspended || store?.client.account ?? account != account }

    /// Drops a write. With a create go its record's other writes, and those that point to the record are refused.
    public func discard(_ entry: OutboxEntry) async throws { try await change(entry) { $0.discarding($1) } }

    /// Sends a refused or uncertain write again as it is. For an uncertain one, first make sure that the server lacks it.
    public func retry(_ entry: OutboxEntry) async throws {
        try await change(entry) { _, write in
            guard write.standing != .waiting else { return Ledger.Changes() }
            var write = write
            write.renew()
            return Ledger.Changes(writes: [write.id: write])
        }
    }

    /// Gives a create that the server lacks another draft. To change fields of the model, edit its live object.
    public func replace<Service: RESTResourceService, Draft: RESTDraft>(
        _ entry: OutboxEntry, with draft: Draft, in service: Service
    ) async throws
    where Service.Resource: RESTResource, Draft.Resource == Service.Resource {
        let key = entry.write.isProvisional ? try WireCoding.key(entry.key, of: Service.Resource.self) : nil
        let new = try await keepingFiles(of: NewWrite(creating: draft, routes: service.restRoutes, key: key))
        try await change(entry) { ledger, old in
            guard old.action == .create, old.isUnsent, old.resource == new.write.resource else {
                throw OutboxError(
                    description: "'\(entry)' is not a create of that type which the server certainly lacks")
            }
            var write = new.write
            try ledger.link(&write)
            (write.id, write.serial, write.server) = (old.id, old.serial, old.server)
            return Ledger.Changes(writes: [write.id: write])
        }
    }

    /// Ends a conflict. If the record is gone there is nothing to edit, so only `keepTheirs` does.
    public func resolve(_ entry: OutboxEntry, _ resolution: OutboxEntry.Resolution) async throws {
        try await change(entry) { try $0.resolving($1, resolution) }
    }

    /// Takes a record that you found on the server for the result of an uncertain create.
    public func resolve<Model: RESTResource>(_ entry: OutboxEntry, as record: Model) async throws {
        let json = try record.jsonValue()
        try await change(entry, reply: json) { ledger, write in
            guard write.action == .create, write.resource == "\(Model.self)" else {
                throw OutboxError(description: "'\(entry)' is not a create of a \(Model.self)")
            }
            return try ledger.finishing(
                write, key: Model.restWireKey(in: json, recipe: nil), record: nil, hasFound: true)
        }
    }

    /// Removes what `damaged` lists, as far as the record store can name it.
    public func discardDamaged() async throws {
        try await file.run { try $0.removeDamaged() }
        damaged.removeAll { $0.content != nil }
    }

    func attach(to store: LiveStore) {
        let hadOther = server != nil && server != store.client.serverName
        (self.store, server, isSuspended) = (store, store.client.serverName, false)
        if hadOther { (ledger, mark) = (Ledger(), nil) }
        ledger.apply(Ledger.Changes(writes: ledger.writes.filter { $1.server != server }.mapValues { _ in nil }))
        schedule = OutboxSchedule()
        sendSoon()
    }

    func discardAll() async throws {
        await schedule.pass?.value
        try await transact { Ledger.Changes(writes: $0.writes.mapValues { _ in nil }) }
        try await discardDamaged()
    }

    /// Stops sending and showing, since the account may be another from now on.
    func suspend() { (isPaused, isSuspended) = (true, true) }

    func resume() {
        isPaused = false
        guard isSuspended else { return }
        isSuspended = false
        store?.showQueued(Set(ledger.writes.values.map(\.label)))
    }

    func queue<Model>(_ new: NewWrite, of target: WorkTarget<Model>) async throws {
        guard target.client.account ?? account == account else {
            throw OutboxError(description: "the outbox is of another account than the client")
        }
        let routes = target.store.resource(of: Model.self).real(target.routes)
        target.store.resource(of: Model.self).knownRoutes[routes.scope] = routes
        var new = new
        new.write.server = target.client.serverName
        schedule.writesUnderWay += 1
        defer {
            schedule.writesUnderWay -= 1
            sendSoon()
        }
        if !new.files.isEmpty { new = try await keepingFiles(of: new) }
        let hadWrites = !ledger.writes.isEmpty
        try await transact { [new] in try $0.adding(new) }
        if isSuspended {
            resume()
            isPaused = hadWrites
        }
    }

    /// Works out changes, stores them, and then shows them. Transactions run one at a time, in the order of their calls.
    ///
    /// `reply` is the record that a create which they finish has made, by the standard recipe.
    func transact(reply: JSONValue? = nil, _ work: @escaping (Ledger) throws -> Ledger.Changes) async throws {
        let earlier = lastTurn
        let turn = Task {
            await earlier?.value
            while true {
                let (revision, contents) = try await file.run { [mark] in try $0.check(since: mark) }
                if let contents { take(contents) }
                let changes = try work(ledger)
                guard !changes.isEmpty else { return }
                let kept = Set(changes.writes.values.flatMap { $0?.fileCollections ?? [] })
                let unused = changes.writes.keys.flatMap { ledger.writes[$0]?.fileCollections ?? [] }.filter {
                    !kept.contains($0)
                }
                guard let mark = try await file.run({ try $0.commit(changes, removing: unused, at: revision) }) else {
                    continue
                }
                self.mark = mark
                return show(changes, reply: reply)
            }
        }
        lastTurn = Task { _ = await turn.result }
        try await turn.value
    }

    /// Changes an entry as it is now, once it is not on its way.
    private func change(
        _ entry: OutboxEntry, reply: JSONValue? = nil, _ work: @escaping (Ledger, QueuedWrite) throws -> Ledger.Changes
    ) async throws {
        var isOnItsWay = true
        while isOnItsWay {
            try await transact(reply: reply) { [self] ledger in
                isOnItsWay = false
                guard let write = ledger.writes[entry.id] else { return Ledger.Changes() }
                if write.standing == .waiting, !write.isUnsent {
                    // Whoever holds the lock may be sending it.
                    isOnItsWay = try schedule.inFlight.map { $0 == write.id } ?? (file.lock() == nil)
                }
                return isOnItsWay ? Ledger.Changes() : try work(ledger, write)
            }
            if isOnItsWay { try await Task.sleep(for: .milliseconds(50)) }
        }
        sendSoon()
    }

    private func keepingFiles(of new: NewWrite) async throws -> NewWrite {
        var new = new
        for (marker, content) in new.files {
            new.write.files[marker] = [try await file.run { try $0.keep(content) }, content.name, content.contentType]
        }
        return new
    }

    /// Takes what another outbox on the same store has done.
    private func take(_ contents: OutboxFile.Contents) {
        let own = contents.changes.writes.filter { server == nil || $1?.server == server }
        var changes = Ledger.Changes(
            writes: own.filter { ledger.writes[$0] != $1 },
            keys: contents.changes.keys.filter { ledger.keys[$0.key] == nil })
        let gone = ledger.writes.values.filter { own[$0.id] == nil }
        for write in gone { changes.writes.updateValue(nil, forKey: write.id) }
        (mark, damaged) = (contents.mark, contents.damaged)
        show(changes, reply: nil)
        for name in Set(gone.map(\.resource)) { store?.resource(named: name)?.doubtAll() }
    }

    private func show(_ changes: Ledger.Changes, reply: JSONValue?) {
        let old = changes.writes.keys.compactMap { ledger.writes[$0] }
        let changed = changes.writes.filter { id, new in
            var same = ledger.writes[id]
            same?.sentAt = new?.sentAt
            return same != new
        }
        store?.settle()
        ledger.apply(changes)
        guard !changed.isEmpty else { return }
        version += 1
        guard let store, !isHidden else { return }
        store.holdingBackChanges {
            for write in old where write.action == .create && ledger.writes[write.id] == nil {
                store.endCreate(write, key: write.isProvisional ? changes.keys[write.key] : nil, reply: reply)
            }
            store.showQueued(Set((old + changed.values.compactMap { $0 }).map(\.label)))
        }
    }
}

extension QueuedWrite {
    fileprivate var fileCollections: [String] { files.values.compactMap { $0.first ?? nil } }
}
