import Foundation

/// Why a live object has no value to give or to edit.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum LiveError: LocalizedError, Hashable, CustomStringConvertible {
    /// The record has been deleted.
    case deleted
    /// The record has not been loaded, or the object comes from a route and not from its resource.
    case notEditable

    public var description: String {
        switch self {
        case .deleted: "the record has been deleted"
        case .notEditable: "only a loaded record from 'object(service, key)' or a list can be changed"
        }
    }

    public var errorDescription: String? { description }
}
