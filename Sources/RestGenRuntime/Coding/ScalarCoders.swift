import Foundation

final class StringCoder: RESTCoder<String>, @unchecked Sendable {
    override var inlineType: InlineType { .string }

    override func read(from reader: inout WireReader) throws -> String {
        if try reader.json.peek() == .number {
            reader.respellings += 1
            return try reader.json.value().description
        }
        try reader.expect(.string, "a string")
        return try reader.json.string()
    }

    override func write(_ value: String, to writer: inout WireWriter) { writer.json.string(value) }
}

final class BoolCoder: RESTCoder<Bool>, @unchecked Sendable {
    override var inlineType: InlineType { .bool }

    override func read(from reader: inout WireReader) throws -> Bool {
        try reader.expect(.bool, "true or false")
        return try reader.json.bool()
    }

    override func write(_ value: Bool, to writer: inout WireWriter) { writer.json.bool(value) }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try (try? Bool(from: decoder)).map(JSONValue.bool) ?? super.gather(from: decoder, nesting: nesting)
    }
}

final class IntCoder: RESTCoder<Int>, @unchecked Sendable {
    override var inlineType: InlineType { .int }
    override func read(from reader: inout WireReader) throws -> Int { try reader.integer() }
    override func write(_ value: Int, to writer: inout WireWriter) { writer.json.integer(Int64(value)) }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try (try? Int(from: decoder)).map { .number(JSONNumber($0)) } ?? super.gather(from: decoder, nesting: nesting)
    }
}

final class Int64Coder: RESTCoder<Int64>, @unchecked Sendable {
    override func read(from reader: inout WireReader) throws -> Int64 { try reader.integer() }
    override func write(_ value: Int64, to writer: inout WireWriter) { writer.json.integer(value) }
}

extension WireReader {
    fileprivate mutating func integer<Value: FixedWidthInteger>() throws -> Value {
        if let value = try quotedNumber("an integer", { $0.int64.flatMap(Value.init(exactly:)) }) { return value }
        try expect(.number, "an integer")
        let token = try json.numberToken()
        guard let value = json.int64(of: token).flatMap({ Value(exactly: $0) }) else {
            throw Mismatch(at: token.start, expected: "an integer of at most \(Value.bitWidth) bits")
        }
        return value
    }
}

final class DoubleCoder: RESTCoder<Double>, @unchecked Sendable {
    override var inlineType: InlineType { .double }

    override func read(from reader: inout WireReader) throws -> Double {
        if let value = try reader.quotedNumber("a number", \.double) { return value }
        try reader.expect(.number, "a number")
        let token = try reader.json.numberToken()
        guard let value = reader.json.double(of: token) else {
            throw Mismatch(at: token.start, expected: "a number that fits a Double")
        }
        return value
    }

    override func write(_ value: Double, to writer: inout WireWriter) throws {
        guard writer.json.double(value) else { throw RESTEncodingError(reason: "JSON has no \(value)") }
    }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try (try? Double(from: decoder)).flatMap { JSONNumber($0) }.map(JSONValue.number)
            ?? super.gather(from: decoder, nesting: nesting)
    }
}

/// Reads a number or a string of one, and writes whichever it is told to.
final class DecimalCoder: RESTCoder<Decimal>, @unchecked Sendable {
    private let writesString: Bool

    init(writesString: Bool) { self.writesString = writesString }

    override func read(from reader: inout WireReader) throws -> Decimal {
        let (kind, start) = (try reader.json.peek(), reader.json.offset)
        if kind != (writesString ? .string : .number) { reader.respellings += 1 }
        let json = kind == .string || kind == .number ? try reader.json.value() : .null
        guard let value = (json.number ?? json.string.flatMap(JSONNumber.init(loosely:)))?.decimal else {
            throw Mismatch(at: start, expected: "a decimal number", quotesValue: true)
        }
        return value
    }

    override func write(_ value: Decimal, to writer: inout WireWriter) throws {
        guard let number = JSONNumber(value) else { throw RESTEncodingError(reason: "JSON has no \(value)") }
        if writesString { writer.json.string(number.text) } else { writer.json.raw(number.text) }
    }
}

final class DateCoder: RESTCoder<Date>, @unchecked Sendable {
    private static let expected: String = "a time like 2024-02-29T09:30:00Z"

    override func read(from reader: inout WireReader) throws -> Date {
        try reader.expect(.string, Self.expected)
        let token = try reader.json.stringToken()
        let timestamp =
            token.hasEscapes ? Timestamp(try reader.json.text(of: token)) : Timestamp(reader.json.rawBytes(of: token))
        if let timestamp { return timestamp.date }
        guard let local = Timestamp(try reader.json.text(of: token) + "Z")?.date else {
            throw Mismatch(at: token.start - 1, expected: Self.expected, quotesValue: true)
        }
        reader.respellings += 1
        guard let name = reader.timeZone else { return local }
        guard let zone = TimeZone(identifier: name) else {
            throw Mismatch(
                at: token.start - 1, expected: "a time with an offset, since the zone '\(name)' is unknown",
                quotesValue: true)
        }
        // The offset is that of the instant, which a first guess comes near enough to.
        return local - Double(zone.secondsFromGMT(for: local - Double(zone.secondsFromGMT(for: local))))
    }

    override var isText: Bool { true }
    override func value(spelled text: String) -> Date? { Timestamp(text)?.date }

    override func write(_ value: Date, to writer: inout WireWriter) throws {
        let timestamp = try Timestamp(writing: value)
        writer.json.literal("\"")
        timestamp.write(to: &writer.json)
        writer.json.literal("\"")
    }
}

extension Timestamp {
    init(writing date: Date) throws {
        guard let timestamp = Timestamp(date) else {
            throw RESTEncodingError(reason: "the date is outside the years 0 to 9999")
        }
        self = timestamp
    }
}

/// A value that is spelled as a string.
final class TextCoder<Value>: RESTCoder<Value>, @unchecked Sendable {
    private let expected: String
    private let parse: (String) -> Value?
    private let spell: (Value) -> String

    init(expected: String, parse: @escaping (String) -> Value?, spell: @escaping (Value) -> String) {
        self.expected = expected
        self.parse = parse
        self.spell = spell
    }

    @_specialize(where Value == URL)
    override func read(from reader: inout WireReader) throws -> Value {
        try reader.expect(.string, expected)
        let start = reader.json.offset
        let text = try reader.json.string()
        guard let value = parse(text) else { throw Mismatch(at: start, expected: expected, quotesValue: true) }
        if reader.isStrict, value is UUID, text.utf8.count == 32 { reader.respellings += 1 }
        return value
    }

    override var isText: Bool { true }
    override func value(spelled text: String) -> Value? { parse(text) }

    override func write(_ value: Value, to writer: inout WireWriter) { writer.json.string(spell(value)) }
}

final class JSONValueCoder: RESTCoder<JSONValue>, @unchecked Sendable {
    override func read(from reader: inout WireReader) throws -> JSONValue { try reader.json.value() }
    override func write(_ value: JSONValue, to writer: inout WireWriter) { writer.json.value(value) }
}
