import Foundation

/// Reads and writes one type of value. Only the runtime makes these.
@_documentation(visibility: internal)
public class RESTCoder<Value>: RecordSearch, @unchecked Sendable {
    init() {}

    func read(from reader: inout WireReader) throws -> Value { throw reader.mismatch(expected: "\(Value.self)") }

    func write(_ value: Value, to writer: inout WireWriter) throws {
        throw RESTEncodingError(reason: "\(Value.self) has no JSON form")
    }

    /// The value that null stands for, if the type is optional.
    var nilValue: Value? { nil }

    /// Whether the value is a nil that has no other spelling than null.
    func isNull(_ value: Value) -> Bool { false }

    /// Names the types that a plan handles itself, without calling the coder.
    var inlineType: InlineType { .general }

    /// False behind a one-way transformer.
    var canWrite: Bool { true }

    /// This coder, dropping the bad items or the bad optional value that it meets.
    func lossy() -> RESTCoder<Value> { self }

    /// This coder, with a recipe for the models that it holds directly.
    func applying(_ recipe: AnyRecipe) -> RESTCoder<Value> { self }

    /// The coder of the union's variant that has this word, if there is one.
    func variant(named word: String) -> RESTCoder<Value>? { nil }

    /// A value for a field that only the server can fill.
    func standIn(depth: Int) -> Value? {
        let tries: [JSONValue] = [
            0, false, "", [], [:], "1970-01-01", "00000000-0000-0000-0000-000000000000", "about:blank", "0",
        ]
        if Value.self == Date.self {
            return Date(timeIntervalSince1970: Date().timeIntervalSince1970.rounded(.down)) as? Value
        }
        let first = (Value.self as? any RESTEnum.Type).flatMap { $0.firstCase as? Value }
        return nilValue ?? first ?? (Value.self == String.self ? "" as? Value : tries.lazy.compactMap(reading).first)
    }

    var namedType: Any.Type? { nil }

    var innerCoders: [any RecordSearch] { [] }

    func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)] { [] }

    /// The value with the newest of each record that it holds.
    func refreshed(_ value: Value, _ refresh: Refresh) -> Value { value }

    /// Whether the value is a model that is written as an object.
    var isObject: Bool { false }

    /// A way into the value as a server spells it, with the Swift name of each field that it names.
    func swiftNames(of steps: ArraySlice<String>) -> [String] { Array(steps) }

    /// Whether reading can pass over a part of the JSON, which writing the value back would then erase.
    var canMiss: Bool { false }

    /// The value as a tree that also has whatever `read` passes over in `wire`.
    func tree(_ value: Value, over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try tree(value, &writer)
    }

    /// The value of this type that an `Exactly` holds. A patch holds the undeclared keys as the model does, not as an optional.
    func value(in exact: Any) -> Value? { (exact as? Exactly<Value>)?.value ?? (exact as? Exactly<Value?>)?.value }

    /// Takes from a decoder the JSON that `read` needs. Knowing what to ask for saves most of the failed guesses.
    func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try JSONValue(from: decoder, nesting: nesting)
    }

    /// Whether its JSON is a string, which `value(spelled:)` reads.
    var isText: Bool { false }

    /// Nil for a string that is not plainly of the type. `read` may still take it.
    func value(spelled text: String) -> Value? { nil }

    /// Makes the value straight from a decoder. It may throw for JSON that `read` takes, and its errors are not shown.
    func take(from decoder: any Decoder, nesting: Nesting) throws -> Value {
        try decode(gather(from: decoder, nesting: nesting))
    }
}

extension RESTCoder {
    func decode(_ data: Data, at path: JSONPath? = nil) throws -> Value {
        try data.withUnsafeBytes { try decode(bytes: $0, at: path) }
    }

    func decode(_ json: JSONValue) throws -> Value {
        var writer = JSONWriter()
        writer.value(json)
        return try decode(bytes: UnsafeRawBufferPointer(writer.bytes), at: nil)
    }

    func decode(from decoder: any Decoder) throws -> Value {
        do {
            do {
                return try DeepRecursion.run { try take(from: decoder, nesting: $0) }
            } catch {
                return try decode(DeepRecursion.run { try gather(from: decoder, nesting: $0) })
            }
        } catch let error where !(error is DecodingError) {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "\(error)", underlyingError: error))
        }
    }

    func encode(_ value: Value) throws -> Data {
        try written(value, collectsFiles: false) { $0.json.data }
    }

    func encode(_ value: Value, to encoder: any Encoder) throws {
        do {
            try tree(value).json.encode(to: encoder)
        } catch let error as RESTEncodingError {
            throw EncodingError.invalidValue(
                value, .init(codingPath: encoder.codingPath, debugDescription: "\(error)", underlyingError: error))
        }
    }

    func tree(_ value: Value, collectsFiles: Bool = false) throws -> (json: JSONValue, files: [String: RESTFile]) {
        try written(value, collectsFiles: collectsFiles) { (try $0.takeValue(from: 0), $0.files ?? [:]) }
    }

    func tree(_ value: Value, _ writer: inout WireWriter) throws -> JSONValue {
        let start = writer.json.count
        try write(value, to: &writer)
        return try writer.takeValue(from: start)
    }

    /// Nil if the JSON does not fit. Nobody hears of what is dropped.
    func reading(_ json: JSONValue) -> Value? {
        let ignore: RESTLossyValues.Handler = { _ in }
        return try? RESTLossyValues.reporting(to: ignore) { try decode(json) }
    }

    private func written<Output>(_ value: Value, collectsFiles: Bool, _ finish: (inout WireWriter) throws -> Output)
        throws -> Output
    {
        try WireWriter.run(collectsFiles: collectsFiles) { writer in
            try write(value, to: &writer)
            return try finish(&writer)
        }
    }

    func decode(bytes: UnsafeRawBufferPointer, at path: JSONPath?) throws -> Value {
        do {
            let (value, dropped) = try DeepRecursion.run { nesting in
                var reader = WireReader(json: JSONReader(bytes), allowance: nesting.remaining)
                return (try readDocument(from: &reader, at: path), reader.dropped)
            }
            if !dropped.isEmpty, let report = RESTLossyValues.currentHandler {
                try MismatchLocator.errors(for: dropped, in: bytes).forEach(report)
            }
            return value
        } catch let mismatch as Mismatch {
            throw try MismatchLocator.errors(for: [mismatch], in: bytes).first ?? mismatch
        }
    }

    /// Reads texts up to the first that has any fault. For small ones, that is far quicker than `decode` for each.
    func decodeFaultless(_ texts: ArraySlice<ItemParser.Item>, in bytes: UnsafeRawBufferPointer, at path: JSONPath?)
        -> [Value]
    {
        let values = try? DeepRecursion.run { nesting in
            var values: [Value] = []
            do {
                for text in texts {
                    let json = JSONReader(UnsafeRawBufferPointer(rebasing: bytes[text.range]))
                    var reader = WireReader(json: json, allowance: nesting.remaining)
                    let value = try path == nil ? read(from: &reader) : readDocument(from: &reader, at: path)
                    if path == nil { try reader.json.finish() }
                    guard reader.dropped.isEmpty else { break }
                    values.append(value)
                }
            } catch {}
            return values
        }
        return values ?? []
    }

    private func readDocument(from reader: inout WireReader, at path: JSONPath?) throws -> Value {
        guard let path, !path.steps.isEmpty else {
            let value = try read(from: &reader)
            try reader.json.finish()
            return value
        }
        let start = reader.valueStart()
        var whole = reader.json
        try whole.skipValue()
        try whole.finish()
        if try reader.json.seek(path) { return try read(from: &reader) }
        guard let absent = nilValue else { throw Mismatch(at: start, expected: "a value", missing: path) }
        return absent
    }
}
