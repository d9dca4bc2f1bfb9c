/// An optional whose wrapped type is not known.
protocol AnyOptional {
    static var exactNil: Any { get }
    var isNil: Bool { get }
}

extension Optional: AnyOptional {
    static var exactNil: Any { Exactly<Self>(nil) }
    var isNil: Bool { self == nil }
}
