/// A generated set of strings or integers. A closed one is a Swift enum, and refuses any other value.
public protocol RESTEnum: RESTValue, RawRepresentable, CaseIterable, Codable where RawValue: RESTValue {}

/// A set of values that the server may add to. An unlisted value is kept, and written back unchanged.
public protocol RESTOpenEnum: RESTEnum, CustomStringConvertible {
    /// Any value, listed or not.
    init(rawValue: RawValue)
}

extension RESTEnum {
    @_documentation(visibility: internal)
    public static var restCoder: RESTCoder<Self> { EnumCoder() }

    static var firstCase: Any? { allCases.first }
}

extension RESTOpenEnum {
    /// Whether the schema lists this value.
    public var isListed: Bool { Self.allCases.contains(self) }

    public var description: String { String(describing: rawValue) }
}

private final class EnumCoder<Value: RESTEnum>: RESTCoder<Value>, @unchecked Sendable {
    private let raw: RESTCoder<Value.RawValue> = Value.RawValue.restCoder

    override func read(from reader: inout WireReader) throws -> Value {
        let start = reader.valueStart()
        if let value = Value(rawValue: try raw.read(from: &reader)) {
            guard reader.isStrict else { return value }
            let isListed = Value.allCases.contains(value)
            reader.enums.append(EnumReading(offset: start, isListed: isListed))
            // An enum of one value is a constant, which tells its variant from the others.
            if isListed || Value.allCases.count > 1 { return value }
        }
        throw Mismatch(at: start, expected: Mismatch.oneOf(Value.allCases.map(\.rawValue)), quotesValue: true)
    }

    override var isText: Bool { Value.RawValue.self == String.self }
    override func value(spelled text: String) -> Value? { (text as? Value.RawValue).flatMap(Value.init) }

    override func write(_ value: Value, to writer: inout WireWriter) throws {
        try raw.write(value.rawValue, to: &writer)
    }
}
