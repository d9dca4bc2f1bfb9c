/// What a built-in transformer wanted instead of the value that it got.
struct UnexpectedValue: Error, CustomStringConvertible {
    let expected: String
    var description: String { "expected \(expected)" }
}

final class TransformedCoder<Wire, Value>: RESTCoder<Value>, @unchecked Sendable {
    private let wire: RESTCoder<Wire>
    private let transformer: RESTTransformer<Wire, Value>
    private let isLossy: Bool
    private let absent: Value?
    private let wireIsOptional: Bool

    init(wire: RESTCoder<Wire>, transformer: RESTTransformer<Wire, Value>, isLossy: Bool = false) {
        self.wire = wire
        self.transformer = transformer
        self.isLossy = isLossy
        absent = (Value.self as? any AnyOptional.Type).flatMap { $0.exactNil as? Exactly<Value> }?.value
        wireIsOptional = wire.nilValue != nil
    }

    override var nilValue: Value? { absent }
    override var canWrite: Bool { transformer.isReversible }
    override func lossy() -> RESTCoder<Value> {
        TransformedCoder(wire: wire.lossy(), transformer: transformer, isLossy: true)
    }

    /// A transformer such as `emptyAsNull` has a spelling of its own for nil, which is written.
    override func isNull(_ value: Value) -> Bool {
        guard (value as? any AnyOptional)?.isNil == true else { return false }
        return !transformer.isReversible || (wireIsOptional && (try? transformer.write(value)).map(wire.isNull) == true)
    }

    override func read(from reader: inout WireReader) throws -> Value {
        if let absent {
            if !wireIsOptional, try reader.json.skipNull() { return absent }
            if isLossy {
                return try reader.readOrDrop(TransformedCoder(wire: wire, transformer: transformer)) ?? absent
            }
        }
        let start = reader.valueStart()
        let raw = try wire.read(from: &reader)
        do {
            return try transformer.read(raw)
        } catch let error as UnexpectedValue {
            throw Mismatch(at: start, expected: error.expected, quotesValue: true)
        } catch {
            throw Mismatch(at: start, expected: "a value that its transformer accepts", cause: error)
        }
    }

    override func write(_ value: Value, to writer: inout WireWriter) throws { try wire.write(raw(value), to: &writer) }

    override var canMiss: Bool { wire.canMiss }

    override func tree(_ value: Value, over json: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try wire.tree(raw(value), over: json, &writer)
    }

    private func raw(_ value: Value) throws -> Wire {
        do {
            return try transformer.write(value)
        } catch {
            throw error as? RESTEncodingError ?? RESTEncodingError(reason: "\(error)")
        }
    }
}
