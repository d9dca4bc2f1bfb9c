/// One stored property of a model, and its place on the wire under one recipe.
struct Field {
    /// The Swift name.
    let name: String
    let keyPath: AnyKeyPath
    /// Where the property is in the struct.
    var offset: Int
    /// Nil for a field that the recipe drops, and for the one that keeps undeclared keys.
    var path: JSONPath?
    var access: any FieldAccess
    var isSecret: Bool = false
    /// Whether the property is a `var`.
    var isVariable: Bool = false
}

/// A value whose type survives a trip through `Any`, where a cast would add or strip optionals.
struct Exactly<Value> {
    let value: Value
    init(_ value: Value) { self.value = value }
}

/// The operations on a property of one type. Each pointer is to the property itself.
protocol FieldAccess: AnyObject, Sendable {
    var size: Int { get }
    var alignment: Int { get }
    var shortcut: Shortcut { get }
    var canWrite: Bool { get }
    var canMiss: Bool { get }
    /// Whether the field has a value when its key is absent.
    var mayBeAbsent: Bool { get }

    func read(into field: UnsafeMutableRawPointer, from reader: inout WireReader) throws
    /// Gives false, leaving the field uninitialised, if it is required.
    func initializeMissing(_ field: UnsafeMutableRawPointer, isNull: Bool) -> Bool
    /// Gives false, leaving the field uninitialised, unless `value` is `Exactly` its type.
    func initialize(_ field: UnsafeMutableRawPointer, to value: Any) -> Bool
    func initialize(_ field: UnsafeMutableRawPointer, from other: UnsafeRawPointer)
    func destroy(_ field: UnsafeMutableRawPointer)

    /// Gives false, writing nothing, for a nil that is left out.
    func write(_ field: UnsafeRawPointer, to writer: inout WireWriter) throws -> Bool
    /// Whether it is a nil that is left out.
    func isUnset(_ field: UnsafeRawPointer) -> Bool
    /// The JSON to put in place of `wire`; nil if that already reads as the field's value.
    func tree(_ field: UnsafeRawPointer, over wire: JSONValue?, _ writer: inout WireWriter) throws -> JSONValue?
    func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue

    func isEqual(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer) -> Bool
    func hash(_ field: UnsafeRawPointer, into hasher: inout Hasher)

    func anyValue(_ field: UnsafeRawPointer) -> Any
    /// The value inside any optionals; nil if there is none.
    func unwrappedValue(_ field: UnsafeRawPointer) -> AnyHashable?
    /// The value as a patch holds it: `Exactly` an optional of its type.
    func patchValue(_ field: UnsafeRawPointer) -> Any
    /// The coder, and the coders of a patch's forms of it, for a draft's or a patch's field to adopt.
    var coders: [AnyObject] { get }
    /// This access with the first of the coders that has its type.
    func adopting(_ coders: [AnyObject]) -> (any FieldAccess)?
}
