import Foundation
import RestGenRuntime

/// A write that the server has yet to take, as it was when the outbox was asked.
public struct OutboxEntry: Identifiable, Hashable, Sendable, CustomStringConvertible, CustomReflectable {
    /// What it does to its record.
    public enum Kind: String, Sendable {
        case create, update, delete
    }

    /// What it is waiting for.
    #if compiler(>=6.3)
        @nonexhaustive
    #endif
    public enum State: String, Sendable {
        /// It goes once the server can be reached, and what it depends on has gone.
        case waiting
        /// The server will not take it as it is. Correct it or discard it.
        case refused
        /// The server's value of an edited field has changed, or the record is gone.
        case conflict
        /// A create that the server may or may not have stored.
        case uncertain
    }

    /// The three sides of a conflict.
    public struct Conflict<Model: RESTRecord>: Hashable, Sendable {
        /// The record before the edit.
        public let base: Model
        /// The record after the edit.
        public let mine: Model
        /// The record on the server; nil if it is gone.
        public let theirs: Model?
    }

    /// Whose values stand in the fields that clash. The edit's other fields are sent either way.
    public enum Resolution: Sendable {
        case keepMine, keepTheirs
    }

    let write: QueuedWrite

    public var id: String { write.id }
    /// What it does to its record.
    public var kind: Kind { write.action }
    /// What it is waiting for.
    public var state: State { write.standing }
    /// The name of the record's model, such as `Post`.
    public var resource: String { write.resource }
    /// The record's key as text, which may be provisional.
    public var key: String { write.key }
    /// Why it is not waiting.
    public var message: String? { write.message }
    /// The status of the server's refusal.
    public var status: Int? { write.status }
    /// The server's messages for each refused field, by Swift name.
    public var fieldErrors: [String: [String]] { write.fieldErrors }
    /// The Swift names of the fields that both sides have changed.
    public var conflictingFields: [String] { write.clashes.keys.sorted() }

    /// Such as "update Post 3". It holds no value but the key.
    public var description: String { "\(kind) \(resource)" + (write.isProvisional ? "" : " " + key) }

    public var customMirror: Mirror { Mirror(self, children: ["state": state]) }

    /// The record as this write leaves it, or as it was before a delete. Nil if it is of another type.
    public func record<Model: RESTRecord>(as type: Model.Type) -> Model? {
        try? base(as: type)?.updated(with: write.patch)
    }

    /// Nil unless it is a conflict about a record of this type.
    public func conflict<Model: RESTRecord>(as type: Model.Type) -> Conflict<Model>? {
        guard state == .conflict, let base = base(as: type), let mine = record(as: type) else { return nil }
        return Conflict(base: base, mine: mine, theirs: write.theirs.flatMap(Model.restored))
    }

    private func base<Model: RESTRecord>(as type: Model.Type) -> Model? {
        resource == "\(type)" ? Model.restored(write.record) : nil
    }
}

extension RESTRecord {
    /// A record from an entry, which lacks secret fields and those that the schema has gained since.
    static func restored(_ json: JSONValue) -> Self? {
        json.isNull ? nil : (try? Self(jsonValue: json)) ?? (try? restStandIn?.updated(with: json))
    }
}

/// Why an outbox cannot be used.
public struct OutboxError: LocalizedError, CustomStringConvertible {
    public let description: String

    public var errorDescription: String? { description }
}
