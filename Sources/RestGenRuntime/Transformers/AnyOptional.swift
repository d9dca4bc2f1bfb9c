/// An optional whose wrapped type is not known.
protocol AnyOptional {
    static var exactNil: Any { get }
    static var wrappedType: Any.Type { get }
    var isNil: Bool { get }
}

extension Optional: AnyOptional {
    static var exactNil: Any { Exactly<Self>(nil) }
    static var wrappedType: Any.Type { Wrapped.self }
    var isNil: Bool { self == nil }
}
