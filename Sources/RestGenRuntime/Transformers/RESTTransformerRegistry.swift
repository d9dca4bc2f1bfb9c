import Foundation

/// Transformers kept by name. It is safe to share between threads.
public final class RESTTransformerRegistry: Sendable {
    /// A name that is unknown, or names a transformer of other types.
    public struct LookupError: LocalizedError, Hashable, CustomStringConvertible {
        public let description: String

        public var errorDescription: String? { description }
    }

    /// The registry that generated code looks in, for a transformer that is written in Swift.
    public static let shared: RESTTransformerRegistry = RESTTransformerRegistry()

    private let transformers: Locked<[String: any Sendable]>

    /// A registry of the built-in transformers, under the names that a schema has for them.
    public init() {
        transformers = Locked([
            "epochSeconds": RESTTransformer.epochSeconds, "epochMilliseconds": RESTTransformer.epochMilliseconds,
            "decimalString": RESTTransformer.decimalString, "intString": RESTTransformer<String, Int>.intString,
            "doubleString": RESTTransformer.doubleString, "intBool": RESTTransformer.intBool,
            "commaList": RESTTransformer.commaList, "emptyAsNull": RESTTransformer.emptyAsNull,
            "base64url": RESTTransformer.base64url,
        ])
    }

    /// Keeps a transformer under a name, in place of any that had it.
    public func register<Wire, Value>(_ transformer: RESTTransformer<Wire, Value>, as name: String) {
        transformers.withLock { $0[name] = transformer }
    }

    /// The transformer of a name. Throws if there is none, or it has other types.
    public func transformer<Wire, Value>(named name: String) throws -> RESTTransformer<Wire, Value> {
        guard let found = transformers.withLock({ $0[name] }) else {
            throw LookupError(
                description: "no transformer '\(name)' is registered; call RESTTransformerRegistry.register")
        }
        guard let transformer = found as? RESTTransformer<Wire, Value> else {
            throw LookupError(
                description: "'\(name)' is a \(type(of: found)), but \(Wire.self) to \(Value.self) is needed")
        }
        return transformer
    }
}

extension RESTTransformer {
    /// The transformer that a registry has under a name. It is looked up at each use, so it may be registered later.
    public static func registered(_ name: String, in registry: RESTTransformerRegistry = .shared) -> RESTTransformer {
        let find: @Sendable () throws -> RESTTransformer = { try registry.transformer(named: name) }
        return RESTTransformer(read: { try find().read($0) }, write: { try find().write($0) })
    }
}
