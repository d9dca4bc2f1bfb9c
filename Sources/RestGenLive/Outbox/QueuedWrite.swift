import Foundation
import RestGenRuntime

/// Which record a queued write is about, in words that outlast a launch.
struct RecordLabel: Hashable {
    let resource: String
    let scope: [String]
    let key: String

    /// As a foreign key gives it.
    var unscoped: [String] { [resource, key] }
}

/// One entry of an outbox. Its JSON is the stored format, so no name here may change without a new version.
struct QueuedWrite: RESTModel {
    /// A field that an edit sets, in the layout of the record's `get`.
    struct Change: RESTModel {
        var name: String
        var path: String
        /// Where the update's body has it.
        var sentAt: String?
        /// Where the standard recipe has it.
        var shownAt: String
        var base: JSONValue
        var mine: JSONValue
        /// Whether the base is unknown, so that no value on the server is a conflict.
        var isBlind: Bool?

        static let restMapping: RESTMapping<Change> = RESTMapping {
            $0.plain(\.name, "name")
            $0.plain(\.path, "path")
            $0.plain(\.sentAt, "sentAt")
            $0.plain(\.shownAt, "shownAt")
            $0.plain(\.base, "base")
            $0.plain(\.mine, "mine")
            $0.plain(\.isBlind, "isBlind")
        } make: {
            Change(
                name: $0.next(), path: $0.next(), sentAt: $0.next(), shownAt: $0.next(), base: $0.next(),
                mine: $0.next(), isBlind: $0.next())
        }
    }

    var id: String
    var serial: Int = 0
    var server: String = ""
    /// The raw values of `OutboxEntry.Kind` and `OutboxEntry.State`.
    var kind: String
    var state: String = "waiting"
    /// The model's name, and the name by which the runtime finds its type.
    var resource: String
    var typeName: String?
    var scope: [String]
    var key: String
    var isProvisional: Bool = false
    /// Where a create's reply has the key.
    var keyPath: String?
    var call: StoredCall
    var read: StoredCall?
    /// By the standard recipe: the record as it was, or as a create will make it, and what an update sets.
    var record: JSONValue
    var patch: JSONValue = [:]
    var changes: [Change] = []
    /// The resource and the key of each record that it points to, before or after.
    var parents: [[String]] = []
    /// The provisional keys of other writes that it holds.
    var needs: [String] = []
    /// For each string in the body that stands for a file: its collection, its name and its type.
    var files: [String: [String?]] = [:]
    /// When it first went out, in seconds since 1970. It is nil while the server certainly lacks it.
    var sentAt: Double?
    var idempotencyKey: String
    var message: String?
    var status: Int?
    var fieldErrors: [String: [String]] = [:]
    /// In a conflict: the record on the server, by the standard recipe, and its values of the fields that clash.
    var theirs: JSONValue?
    var clashes: [String: JSONValue] = [:]

    static let restMapping: RESTMapping<QueuedWrite> = RESTMapping {
        $0.plain(\.id, "id")
        $0.plain(\.serial, "serial")
        $0.plain(\.server, "server")
        $0.plain(\.kind, "kind")
        $0.plain(\.state, "state")
        $0.plain(\.resource, "resource")
        $0.plain(\.typeName, "typeName")
        $0.plain(\.scope, "scope")
        $0.plain(\.key, "key")
        $0.plain(\.isProvisional, "isProvisional")
        $0.plain(\.keyPath, "keyPath")
        $0.plain(\.call, "call")
        $0.plain(\.read, "read")
        $0.plain(\.record, "record")
        $0.plain(\.patch, "patch")
        $0.plain(\.changes, "changes")
        $0.plain(\.parents, "parents")
        $0.plain(\.needs, "needs")
        $0.plain(\.files, "files")
        $0.plain(\.sentAt, "sentAt")
        $0.plain(\.idempotencyKey, "idempotencyKey")
        $0.plain(\.message, "message")
        $0.plain(\.status, "status")
        $0.plain(\.fieldErrors, "fieldErrors")
        $0.plain(\.theirs, "theirs")
        $0.plain(\.clashes, "clashes")
    } make: {
        QueuedWrite(
            id: $0.next(), serial: $0.next(), server: $0.next(), kind: $0.next(), state: $0.next(), resource: $0.next(),
            typeName: $0.next(), scope: $0.next(), key: $0.next(), isProvisional: $0.next(), keyPath: $0.next(),
            call: $0.next(), read: $0.next(), record: $0.next(), patch: $0.next(), changes: $0.next(),
            parents: $0.next(), needs: $0.next(), files: $0.next(), sentAt: $0.next(), idempotencyKey: $0.next(),
            message: $0.next(), status: $0.next(), fieldErrors: $0.next(), theirs: $0.next(), clashes: $0.next())
    }

    var label: RecordLabel { RecordLabel(resource: resource, scope: scope, key: key) }

    var action: OutboxEntry.Kind { OutboxEntry.Kind(rawValue: kind) ?? .update }

    var standing: OutboxEntry.State {
        get { OutboxEntry.State(rawValue: state) ?? .refused }
        set { state = newValue.rawValue }
    }

    /// Whether the server certainly lacks it, so that it can still be changed.
    var isUnsent: Bool { sentAt == nil }

    /// Every value that could be a provisional key of another write.
    var texts: [String] { call.texts + scope + (action == .create ? [] : [key]) }

    mutating func stop(as state: OutboxEntry.State, _ message: String, _ error: RESTError? = nil) {
        (standing, self.message, status, fieldErrors) = (state, message, error?.status, error?.fieldErrors ?? [:])
    }

    /// Makes it wait again, as a request that the server has not seen.
    mutating func renew() {
        (standing, message, status, fieldErrors, theirs, clashes) = (.waiting, nil, nil, [:], nil, [:])
        (sentAt, idempotencyKey) = (nil, UUID().uuidString)
    }

    mutating func replace(_ provisional: String, with real: JSONValue) throws {
        func text(_ old: String) -> String { old == provisional ? real.scalarText ?? "" : old }
        try call.replace(provisional, with: real)
        try read?.replace(provisional, with: real)
        (key, scope, parents) = (text(key), scope.map(text), parents.map { $0.map(text) })
        (record, patch) = (record.replacing(provisional, with: real), patch.replacing(provisional, with: real))
        for index in changes.indices {
            changes[index].base = changes[index].base.replacing(provisional, with: real)
            changes[index].mine = changes[index].mine.replacing(provisional, with: real)
        }
        needs.removeAll { $0 == provisional }
    }

    /// Takes in a later edit of the same record. False if its body has no place for that.
    mutating func absorb(_ edit: NewWrite) -> Bool {
        let later = edit.write
        guard isUnsent, action != .delete, later.files.isEmpty,
            action == .update ? call.hasRoute(of: later.call) : edit.fitsDraft,
            var body = call.body, let added = later.call.body
        else { return false }
        let paths = later.changes.compactMap { $0.sentAt.flatMap { try? JSONPath(parsing: $0) } }
        guard paths.count == later.changes.count,
            !paths.contains(where: { $0.steps.contains { if case .index = $0 { true } else { false } } })
        else { return false }
        for path in paths { body.set(added[path] ?? .null, at: path) }
        call.body = body
        (parents, needs) = (
            Array(Set(parents + later.parents)),
            Array(Set(needs + later.needs).intersection(call.texts + scope + [key]))
        )
        renew()
        for path in later.changes.compactMap({ try? JSONPath(parsing: $0.shownAt) }) {
            if action == .create {
                record.set(later.patch[path] ?? .null, at: path)
            } else {
                patch.set(later.patch[path] ?? .null, at: path)
            }
        }
        guard action == .update else {
            needs.removeAll { $0 == key }
            return true
        }
        for change in later.changes {
            if let index = changes.firstIndex(where: { $0.name == change.name }) {
                changes[index].mine = change.mine
            } else {
                changes.append(change)
            }
        }
        drop(changes.filter { $0.base == $0.mine && $0.isBlind != true }.map(\.name))
        return true
    }

    /// Takes these fields out of an update.
    mutating func drop(_ names: [String]) {
        for change in changes where names.contains(change.name) {
            if let path = change.sentAt.flatMap({ try? JSONPath(parsing: $0) }) {
                call.body = call.body?.removing(path.steps[...])
            }
            if let path = try? JSONPath(parsing: change.shownAt) { patch = patch.removing(path.steps[...]) }
        }
        changes.removeAll { names.contains($0.name) }
    }
}

extension JSONValue {
    fileprivate func removing(_ steps: ArraySlice<JSONPath.Step>) -> JSONValue {
        guard var members = object, case .key(let key)? = steps.first else { return self }
        let rest = steps.count == 1 ? nil : members[key]?.removing(steps.dropFirst())
        members[key] = rest == [:] ? nil : rest
        return .object(members)
    }
}
