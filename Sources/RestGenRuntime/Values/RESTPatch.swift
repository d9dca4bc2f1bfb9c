/// What updating a record sends. Each field is untouched (nil), a value, or `.null`.
public protocol RESTPatch: RESTResourceBody {}

extension RESTPatch {
    /// The changes that turn `old` into `new`, as far as an update can send them.
    ///
    /// Fields that `recipe` puts in one array are all included if any of them differs.
    public init(from old: Resource, to new: Resource, recipe: RESTRecipe<Resource> = .standard) throws {
        let changes = try recipe.plan.changes(from: old, to: new)
        self = try Self.restMapping.plan.build { changes[$0.name] }
    }

    /// The same for an edit, which must be sent whole: a changed `var` that the patch cannot carry is an error.
    init(editing old: Resource, to new: Resource, recipe: AnyRecipe?) throws {
        let plan = recipe?.plan(for: Resource.self) ?? Resource.plan
        try self.init(from: old, to: new, recipe: RESTRecipe(plan: plan))
        let sent = (recipe?.plan(for: Self.self) ?? Self.plan).fields.filter {
            $0.path != nil || $0.access is any ExtraKeysAccess
        }
        let unsent = plan.fields.first { field in
            field.access.isVariable && !sent.contains { $0.name == field.name }
                && !field.access.isEqual(old, new)
        }
        guard let unsent else { return }
        throw RESTError(
            .invalidRequest, "'\(unsent.name)' of the \(Resource.self) has changed, but an update cannot send it")
    }
}

/// An optional field of a patch: a value, `.null`, or untouched.
///
/// Swift wraps a variable in as many optionals as it lacks. At this depth a nil `Value?` or `Value??` does not turn into
/// `.null`, so it stays untouched.
public typealias RESTClearable<Value> = Value????

extension Optional {
    /// In a patch, sets the field to a value, or clears it if that is nil.
    public static func orNull<Value>(_ value: Value?) -> Self where Wrapped == Value??? {
        value == nil ? .some(nil) : .some(.some(.some(value)))
    }
}

extension Optional
where Wrapped: RESTNestedOptional, Wrapped.Inner: RESTNestedOptional, Wrapped.Inner.Inner: RESTNestedOptional {
    /// In a patch, clears the field on the server. Nil leaves it untouched.
    public static var null: Self { .some(nil) }
}

/// What keeps `.null` from a type that is not a `RESTClearable`, where it would be taken for untouched.
@_documentation(visibility: internal)
public protocol RESTNestedOptional: ExpressibleByNilLiteral {
    /// The wrapped type.
    associatedtype Inner
}

extension Optional: RESTNestedOptional {
    @_documentation(visibility: internal)
    public typealias Inner = Wrapped
}
