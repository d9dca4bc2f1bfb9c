/// Keeps a field out of line, which lets a struct contain itself. Generated code hides it behind a property.
@_documentation(visibility: internal)
public struct RESTBox<Value: Sendable>: Sendable {
    private final class Storage: Sendable {
        let value: Value
        init(_ value: Value) { self.value = value }
    }

    private var storage: Storage

    /// A box around a value.
    public init(_ value: Value) { storage = Storage(value) }

    /// The content. Changing it leaves copies of the box as they were.
    public var value: Value {
        get { storage.value }
        set { storage = Storage(newValue) }
    }
}

extension RESTBox: CustomStringConvertible {
    public var description: String { String(describing: value) }
}
