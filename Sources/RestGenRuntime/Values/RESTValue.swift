import Foundation

/// A value with a JSON form: a scalar, a generated type, or an optional, array or dictionary of them.
///
/// Only the runtime and generated code conform types to it, or to the protocols that refine it. A type of your own
/// travels as `Codable`, or as a field through a ``RESTTransformer``.
public protocol RESTValue: Hashable, Sendable {
    /// How the value is read and written. The runtime supplies it.
    @_documentation(visibility: internal)
    static var restCoder: RESTCoder<Self> { get }
}

extension RESTValue {
    /// Reads JSON text directly, without `JSONDecoder`. Throws a `RESTDecodingError` or a `JSONSyntaxError`.
    public init(json: Data) throws { self = try Self.restCoder.decode(json) }

    /// Reads a value that has been parsed already.
    public init(jsonValue: JSONValue) throws { self = try Self.restCoder.decode(jsonValue) }

    /// The value as compact JSON text, with no envelope. Throws a `RESTEncodingError`.
    public func jsonData() throws -> Data { try Self.restCoder.encode(self) }

    /// The value as a tree.
    public func jsonValue() throws -> JSONValue { try Self.restCoder.tree(self).json }
}

extension String: RESTValue {
    public static var restCoder: RESTCoder<String> { StringCoder() }
}

extension Bool: RESTValue {
    public static var restCoder: RESTCoder<Bool> { BoolCoder() }
}

extension Int: RESTValue {
    public static var restCoder: RESTCoder<Int> { IntCoder() }
}

extension Int64: RESTValue {
    public static var restCoder: RESTCoder<Int64> { Int64Coder() }
}

extension Double: RESTValue {
    public static var restCoder: RESTCoder<Double> { DoubleCoder() }
}

extension Decimal: RESTValue {
    public static var restCoder: RESTCoder<Decimal> { DecimalCoder(writesString: false) }
}

extension Date: RESTValue {
    public static var restCoder: RESTCoder<Date> { DateCoder() }
}

extension CalendarDate: RESTValue {
    public static var restCoder: RESTCoder<CalendarDate> {
        TextCoder(expected: "a date like 2024-02-29", parse: { CalendarDate($0) }, spell: { $0.description })
    }
}

extension URL: RESTValue {
    public static var restCoder: RESTCoder<URL> {
        TextCoder(expected: "a URL", parse: { URL(string: $0) }, spell: { $0.absoluteString })
    }
}

extension UUID: RESTValue {
    public static var restCoder: RESTCoder<UUID> {
        TextCoder(
            expected: "a UUID", parse: { UUID(uuidString: $0.withUUIDDashes) },
            spell: { $0.uuidString.lowercased() })
    }
}

extension Data: RESTValue {
    public static var restCoder: RESTCoder<Data> {
        TextCoder(expected: "base64 text", parse: Base64.data, spell: { $0.base64EncodedString() })
    }
}

extension JSONValue: RESTValue {
    public static var restCoder: RESTCoder<JSONValue> { JSONValueCoder() }
}

extension Optional: RESTValue where Wrapped: RESTValue {
    public static var restCoder: RESTCoder<Wrapped?> { OptionalCoder(Wrapped.restCoder) }
}

extension Array: RESTValue where Element: RESTValue {
    public static var restCoder: RESTCoder<[Element]> { ListCoder(Element.restCoder) }
}

extension Dictionary: RESTValue where Key == String, Value: RESTValue {
    public static var restCoder: RESTCoder<[String: Value]> { MapCoder(Value.restCoder) }
}
