import Observation
import RestGenRuntime

/// One insert, update or delete in a unit of work.
@MainActor @Observable
public class PendingChange: Identifiable, CustomStringConvertible {
    /// What a change does to its record.
    public enum Kind: Sendable {
        case insert, update, delete
    }

    /// How far a change has got.
    #if compiler(>=6.3)
        @nonexhaustive
    #endif
    public enum State: Sendable {
        /// The next save sends it. If an earlier one failed, `error` says why.
        case pending
        /// Its request is under way.
        case saving
        /// An insert that the server may or may not have stored. It is not sent again until you call `retry`.
        case uncertain
        /// An insert that the server stored, whose record could not be read. It is never sent again.
        case unread
        case saved
        /// It was rolled back, or a later change made it needless.
        case discarded
    }

    /// It never changes: deleting an edited record discards the update and adds a delete.
    public let kind: Kind
    /// The type of the record, such as `Post.self`.
    public let model: any RESTResource.Type
    /// Such as "delete Post 3". It holds no value but the key.
    public nonisolated let description: String
    /// Observable, like `error` and `value`.
    public internal(set) var state: State = .pending
    /// Why the last attempt failed.
    public internal(set) var error: (any Error)?
    /// The record as edited or as deleted, and once it is saved, as the server has it. Nil for an unsaved insert.
    public internal(set) var value: (any RESTResource)?

    /// Its place among the changes of its unit of work.
    let serial: Int
    let operation: any WorkOperation

    init(_ kind: Kind, of model: any RESTResource.Type, serial: Int, operation: any WorkOperation) {
        self.kind = kind
        self.model = model
        self.serial = serial
        self.operation = operation
        description = "\(kind) \(model)" + (operation.subject.map { " \($0.key.base)" } ?? "")
    }
}
