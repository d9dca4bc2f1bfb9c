/// Keeps a value out of line, which lets a struct contain itself.
///
/// It also makes a large value cheap to hold: the compiler writes out the copying of every nested field, for each
/// struct that holds the value and in each file that uses one.
@_documentation(visibility: internal)
@propertyWrapper
public struct RESTBox<Value> {
    private final class Storage {
        /// Changed only while one box has it, so no two accesses can overlap.
        @exclusivity(unchecked) var value: Value
        init(_ value: Value) { self.value = value }
    }

    private var storage: Storage

    /// A box around a value.
    public init(wrappedValue: Value) { storage = Storage(wrappedValue) }

    /// The content. Changing it leaves copies of the box as they were.
    public var wrappedValue: Value {
        get { storage.value }
        set { storage = Storage(newValue) }
        _modify {
            if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.value) }
            yield &storage.value
        }
    }
}

extension RESTBox: @unchecked Sendable where Value: Sendable {}

extension RESTBox: CustomStringConvertible {
    public var description: String { String(describing: wrappedValue) }
}
