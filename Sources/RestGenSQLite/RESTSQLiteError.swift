import Foundation

/// Why a store's file could not be opened, read or changed. Nothing has been changed.
public struct RESTSQLiteError: LocalizedError, Hashable, CustomStringConvertible {
    /// What an app might act on; a cache, say, can delete a damaged file and start again.
    public struct Kind: Hashable, Sendable {
        private let name: String

        /// The file is not a store of restgen's.
        public static let foreignFile: Kind = Kind(name: "foreignFile")
        /// A later release of restgen wrote the file.
        public static let newerVersion: Kind = Kind(name: "newerVersion")
        /// The file, or a record in it, is not as it was written.
        public static let damaged: Kind = Kind(name: "damaged")
        /// Another store or program kept the file locked for ten seconds.
        public static let busy: Kind = Kind(name: "busy")
        /// Anything else, such as a missing folder or a full disk.
        public static let other: Kind = Kind(name: "other")
    }

    /// What to branch on. A later release may add kinds.
    public let kind: Kind
    /// The store's file.
    public let path: String
    /// The cause, which quotes no record's value.
    public let reason: String

    public var description: String { "\(path): \(reason)" }
    public var errorDescription: String? { description }
}
