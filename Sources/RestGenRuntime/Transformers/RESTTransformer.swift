/// Turns a wire value into a Swift value and, unless it is one-way, back.
public struct RESTTransformer<Wire, Value>: Sendable {
    private let reader: @Sendable (Wire) throws -> Value
    private let writer: (@Sendable (Value) throws -> Wire)?
    /// A coder with the same effect that reads straight from the text, and so places errors more exactly.
    private let direct: RESTCoder<Value>?

    /// A transformer that is one-way if it has no `write`. Writing a field through a one-way transformer throws.
    public init(read: @escaping @Sendable (Wire) throws -> Value, write: (@Sendable (Value) throws -> Wire)? = nil) {
        self.init(read: read, write: write, direct: nil)
    }

    init(
        read: @escaping @Sendable (Wire) throws -> Value, write: (@Sendable (Value) throws -> Wire)?,
        direct: RESTCoder<Value>?
    ) {
        (reader, writer, self.direct) = (read, write, direct)
    }

    /// False for a one-way transformer.
    public var isReversible: Bool { writer != nil }

    /// Transforms a value from the wire.
    public func read(_ wire: Wire) throws -> Value { try reader(wire) }

    /// Transforms a value for the wire. Throws if the transformer is one-way.
    public func write(_ value: Value) throws -> Wire {
        guard let writer else { throw RESTEncodingError(reason: "its transformer is one-way") }
        return try writer(value)
    }

    /// This transformer and then another, from the wire inwards.
    public func then<Next>(_ next: RESTTransformer<Value, Next>) -> RESTTransformer<Wire, Next> {
        let write: @Sendable (Next) throws -> Wire = { try self.write(next.write($0)) }
        return .init(read: { try next.read(self.read($0)) }, write: isReversible && next.isReversible ? write : nil)
    }

    /// The transformer of an optional, which passes nil through.
    public var optional: RESTTransformer<Wire?, Value?> {
        lifted(read: { try $0.map(read) }, write: { try $0.map(write) }, coder: { OptionalCoder($0) })
    }

    /// The transformer of each item of a list.
    public var list: RESTTransformer<[Wire], [Value]> {
        lifted(read: { try $0.map(read) }, write: { try $0.map(write) }, coder: { ListCoder($0) })
    }

    /// The transformer of each value of a map.
    public var map: RESTTransformer<[String: Wire], [String: Value]> {
        lifted(read: { try $0.mapValues(read) }, write: { try $0.mapValues(write) }, coder: { MapCoder($0) })
    }

    private func lifted<OuterWire, Outer>(
        read: @escaping @Sendable (OuterWire) throws -> Outer, write: @escaping @Sendable (Outer) throws -> OuterWire,
        coder: (RESTCoder<Value>) -> RESTCoder<Outer>
    ) -> RESTTransformer<OuterWire, Outer> {
        let wire = (Wire.self as? any RESTValue.Type)?.erasedCoder as? RESTCoder<Wire>
        let inner = direct ?? wire.map { TransformedCoder(wire: $0, transformer: self) }
        return .init(read: read, write: isReversible ? write : nil, direct: inner.map(coder))
    }
}

extension RESTTransformer where Value: ExpressibleByNilLiteral & SendableMetatype {
    /// The transformer of an optional wire value, for one whose own result is optional already. For generated code.
    @_spi(Generated)
    public var acceptingNull: RESTTransformer<Wire?, Value> {
        let write: @Sendable (Value) throws -> Wire? = { try self.write($0) }
        return .init(read: { try $0.map(self.read) ?? nil }, write: isReversible ? write : nil)
    }
}

extension RESTTransformer where Wire: RESTValue {
    /// The wire value, for a generated route's path, query or header. If it cannot be made, sending the route throws.
    @_spi(Generated)
    public func parameter(_ value: Value) -> any RESTValue {
        if (value as? any AnyOptional)?.isNil == true { return JSONValue.null }
        do {
            return try coder.tree(value).json
        } catch {
            return Unwritable(reason: "\(error)")
        }
    }

    var coder: RESTCoder<Value> { direct ?? TransformedCoder(wire: Wire.restCoder, transformer: self) }
}

private struct Unwritable: RESTValue {
    let reason: String

    static var restCoder: RESTCoder<Unwritable> {
        RESTTransformer<String, Unwritable>(
            read: { Unwritable(reason: $0) }, write: { throw RESTEncodingError(reason: $0.reason) }
        ).coder
    }
}

extension RESTValue {
    fileprivate static var erasedCoder: AnyObject { restCoder }
}
