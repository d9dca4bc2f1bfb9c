import Foundation

extension RESTTransformer where Wire == Double, Value == Date {
    /// Seconds since 1970. A fraction is read, and whole seconds are written, since most servers refuse any other.
    public static let epochSeconds: RESTTransformer = RESTTransformer(
        read: { Date(timeIntervalSince1970: $0) }, write: { $0.timeIntervalSince1970.rounded(.down) })

    /// Milliseconds since 1970.
    public static let epochMilliseconds: RESTTransformer = RESTTransformer(
        read: { Date(timeIntervalSince1970: $0 / 1000) }, write: { ($0.timeIntervalSince1970 * 1000).rounded() })
}

extension RESTTransformer where Wire == String, Value == Decimal {
    /// A decimal that is written as a string.
    public static let decimalString: RESTTransformer = RESTTransformer(
        read: { try required(JSONNumber(loosely: $0)?.decimal, "a decimal number") },
        write: { try required(JSONNumber($0), "a finite number").text }, direct: DecimalCoder(writesString: true))
}

extension RESTTransformer where Wire == String, Value: FixedWidthInteger & Sendable {
    /// An integer that is written as a string.
    public static var intString: RESTTransformer {
        RESTTransformer(read: { try required(Value($0), "an integer in a string") }, write: { String($0) })
    }
}

extension RESTTransformer where Wire == String, Value == Double {
    /// A number that is written as a string.
    public static let doubleString: RESTTransformer = RESTTransformer(
        read: { try required(JSONNumber(loosely: $0)?.double, "a number in a string") },
        write: { try required(JSONNumber($0), "a finite number").text })
}

extension RESTTransformer where Wire == Int, Value == Bool {
    /// 1 and 0.
    public static let intBool: RESTTransformer = .table([(1, true), (0, false)])
}

extension RESTTransformer where Wire == String, Value == [String] {
    /// Items joined by commas. An item with a comma cannot be written.
    public static let commaList: RESTTransformer = RESTTransformer(
        read: {
            $0.isEmpty ? [] : $0.unicodeScalars.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
        },
        write: { items in
            guard !items.contains(where: { $0.unicodeScalars.contains(",") }) else {
                throw RESTEncodingError(reason: "an item of a comma list holds a comma")
            }
            return items.joined(separator: ",")
        })
}

extension RESTTransformer where Wire == String, Value == String? {
    /// The empty string as nil, in both directions.
    public static let emptyAsNull: RESTTransformer = RESTTransformer(
        read: { $0.isEmpty ? nil : $0 }, write: { $0 ?? "" })
}

extension RESTTransformer where Wire == String {
    /// The empty string as nil, for any type that is written as a string.
    public static func emptyAsNull<Wrapped: RESTValue>(_ type: Wrapped.Type) -> RESTTransformer
    where Value == Wrapped? {
        RESTTransformer(
            read: { $0.isEmpty ? nil : try Wrapped(jsonValue: .string($0)) },
            write: { try $0.map { try $0.jsonValue() }.map { $0.string ?? $0.description } ?? "" })
    }
}

extension RESTTransformer where Wire: FixedWidthInteger & Sendable, Value == Double {
    /// An integer as a `Double`, which generated code puts before a transformer of numbers.
    @_spi(Generated)
    public static var wholeNumber: RESTTransformer {
        RESTTransformer(read: { Double($0) }, write: { try required(Wire(exactly: $0), "a whole number") })
    }
}

extension RESTTransformer where Wire == String, Value == Data {
    /// Base64 in the URL alphabet, written without padding.
    public static let base64url: RESTTransformer = RESTTransformer(
        read: { try required(Base64.data(from: $0), "base64url text") }, write: { Base64.urlText(for: $0) })
}

extension RESTTransformer where Wire == String, Value == Date {
    /// An instant in a format such as `yyyy-MM-dd HH:mm`: Gregorian, English, and UTC unless it has a zone.
    public static func dateTime(_ format: String) -> RESTTransformer {
        let pattern = Result { try DatePattern(format) }
        return RESTTransformer(
            read: { try required(pattern.get().timestamp(from: $0), "a time in the format \(format)").date },
            write: { try pattern.get().text(for: Timestamp(writing: $0)) })
    }
}

extension RESTTransformer where Wire == String, Value == CalendarDate {
    /// A day in a format such as `dd/MM/yyyy`: Gregorian and English.
    public static func date(_ format: String) -> RESTTransformer {
        let pattern = Result { try DatePattern(format) }
        return RESTTransformer(
            read: { try required(pattern.get().day(from: $0), "a date in the format \(format)") },
            write: { try pattern.get().text(for: $0) })
    }
}

extension RESTTransformer where Wire: Equatable & Sendable, Value: Equatable & Sendable {
    /// Looks values up in pairs. Where several wire values have one meaning, the first is written.
    public static func table(_ pairs: [(wire: Wire, value: Value)]) -> RESTTransformer {
        RESTTransformer(
            read: { wire in try required(pairs.first { $0.wire == wire }, Mismatch.oneOf(pairs.map(\.wire))).value },
            write: { value in try required(pairs.first { $0.value == value }, Mismatch.oneOf(pairs.map(\.value))).wire }
        )
    }
}

extension RESTTransformer where Wire == Value, Wire: RESTValue {
    /// No change, to take away a transformer that a field has in the base recipe.
    public static var identity: RESTTransformer { RESTTransformer(read: { $0 }, write: { $0 }, direct: Wire.restCoder) }
}

extension RESTTransformer {
    private static func required<Found>(_ value: Found?, _ expected: @autoclosure () -> String) throws -> Found {
        guard let value else { throw UnexpectedValue(expected: expected()) }
        return value
    }
}
