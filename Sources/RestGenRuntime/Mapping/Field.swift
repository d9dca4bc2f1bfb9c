/// One property of a model, and its place on the wire under one recipe.
struct Field<Model> {
    /// The Swift name.
    let name: String
    let keyPath: PartialKeyPath<Model>
    /// Nil for a field that the recipe drops, and for the one that keeps undeclared keys.
    var path: JSONPath?
    var access: any FieldAccess<Model>
}

/// A value whose type survives a trip through `Any`, where a cast would add or strip optionals.
struct Exactly<Value> {
    let value: Value

    init(_ value: Value) { self.value = value }
}

/// An object that a `Decoder` holds.
typealias Members = KeyedDecodingContainer<JSONCodingKey>

/// Fills the slot that holds a field's value until the model is made. Each pointer is into the runtime's own buffer.
protocol SlotAccess: AnyObject, Sendable {
    var type: Any.Type { get }
    var size: Int { get }
    var alignment: Int { get }
    var inlineType: InlineType { get }
    /// Whether the field has a value when its key is absent.
    var mayBeAbsent: Bool { get }

    func read(into slot: UnsafeMutableRawPointer, from reader: inout WireReader) throws
    /// Gives false, leaving the slot empty, if the field is required.
    func fillMissing(_ slot: UnsafeMutableRawPointer, isNull: Bool) -> Bool
    /// Gives false, leaving the slot empty, unless `value` is `Exactly` its type.
    func fill(_ slot: UnsafeMutableRawPointer, with value: Any) -> Bool
    func empty(_ slot: UnsafeMutableRawPointer)
    func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue
    /// Gives false, leaving the slot empty, if the key is absent.
    func take(into slot: UnsafeMutableRawPointer, from container: Members, key: JSONCodingKey, nesting: Nesting) throws
        -> Bool
}

/// The operations on one property of a model, which is only ever read through its key path.
protocol FieldAccess<Model>: SlotAccess {
    associatedtype Model

    var canWrite: Bool { get }
    var canMiss: Bool { get }
    var isSecret: Bool { get }
    /// Whether the property is a `var`.
    var isVariable: Bool { get }
    /// The coder, and the coders of a patch's forms of it, for a draft's or a patch's field to adopt.
    var coders: [AnyObject] { get }

    var search: any RecordSearch { get }

    /// `Exactly` a value that says nothing.
    func standIn(depth: Int) -> Any?
    /// `Exactly` the field's value, with its records refreshed if there is a `refresh`.
    func exact(in model: Model, _ refresh: Refresh?) -> Any
    func fill(_ slot: UnsafeMutableRawPointer, from model: Model)
    /// Gives false, writing nothing, for a value that is left out.
    func write(_ model: Model, to writer: inout WireWriter) throws -> Bool
    /// Whether it is a nil that is left out.
    func isUnset(in model: Model) -> Bool
    /// The JSON to put in place of `wire`; nil if that already reads as the field's value.
    func tree(of model: Model, over wire: JSONValue?, _ writer: inout WireWriter) throws -> JSONValue?
    func swiftNames(of steps: ArraySlice<String>) -> [String]
    func isEqual(_ left: Model, _ right: Model) -> Bool
    func hash(_ model: Model, into hasher: inout Hasher)
    /// The value inside any optionals; nil if there is none.
    func unwrappedValue(in model: Model) -> AnyHashable?
    /// What a patch holds to make `old` into `new`: `Exactly` an optional of the field's type.
    func change(from old: Model, to new: Model) throws -> Any
    /// This access with the first of the coders that has its type.
    func adopting(_ coders: [AnyObject]) -> (any FieldAccess<Model>)?
}
