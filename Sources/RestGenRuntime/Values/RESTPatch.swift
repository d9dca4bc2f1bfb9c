/// What updating a record sends. Each field is untouched (nil), a value, or `.null`.
public protocol RESTPatch: RESTResourceBody {}

extension RESTPatch {
    /// The changes that turn `old` into `new`, as far as an update can send them.
    ///
    /// Fields that `recipe` puts in one array are all included if any of them differs.
    public init(from old: Resource, to new: Resource, recipe: RESTRecipe<Resource> = .standard) throws {
        let changes = try withUnsafePointer(to: old) { old in
            try withUnsafePointer(to: new) { new in try recipe.plan.changes(from: old, to: new) }
        }
        self = try Self.restMapping.plan.build { changes[$0.name] }
    }
}

extension Optional where Wrapped: ExpressibleByNilLiteral {
    /// In a patch, clears the field on the server. Plain `nil` leaves it untouched.
    public static var null: Self { .some(nil) }
}
