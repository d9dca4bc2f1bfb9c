/// What updating a record sends. Each field is untouched (nil), a value, or `.null`.
public protocol RESTPatch: RESTResourceBody {}

extension RESTPatch {
    /// The changes that turn `old` into `new`, as far as an update can send them.
    public init(from old: Resource, to new: Resource) throws {
        let source = Resource.restMapping.plan
        let changes = withUnsafePointer(to: old) { old in
            withUnsafePointer(to: new) { new in source.changes(from: old, to: new) }
        }
        self = try Self.restMapping.plan.build { changes[$0.name] }
    }
}

extension Optional where Wrapped: ExpressibleByNilLiteral {
    /// In a patch, clears the field on the server. Plain `nil` leaves it untouched.
    public static var null: Self { .some(nil) }
}
