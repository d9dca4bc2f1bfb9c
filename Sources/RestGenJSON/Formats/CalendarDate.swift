#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A day of the Gregorian calendar, such as a birthday. It is the same day in every time zone.
public struct CalendarDate: Hashable, Comparable, Sendable, LosslessStringConvertible {
    /// From 0 to 9999.
    public let year: Int
    /// From 1 to 12.
    public let month: Int
    /// From 1 to 31.
    public let day: Int

    /// The first of January 1970.
    public static let epoch: CalendarDate = CalendarDate(daysSince1970: 0)

    /// The days from 0000-01-01 to 9999-12-31, counted from 1970.
    package static let dayRange: ClosedRange<Int> = -719_528...2_932_896

    /// Nil if there is no such day.
    public init?(year: Int, month: Int, day: Int) {
        guard (0...9999).contains(year), (1...12).contains(month), day >= 1 else { return nil }
        let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
        let length = month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2
        guard day <= length else { return nil }
        (self.year, self.month, self.day) = (year, month, day)
    }

    /// Reads `2024-02-29`.
    public init?(_ text: String) {
        var text = text
        let date = text.withUTF8 { bytes -> CalendarDate? in
            var scanner = TextScanner(bytes)
            let date = scanner.calendarDate()
            return scanner.isAtEnd ? date : nil
        }
        guard let date else { return nil }
        self = date
    }

    /// The day on which an instant falls in a time zone, kept within the years 0 to 9999.
    public init(_ instant: Date, in timeZone: TimeZone = .current) {
        let seconds = instant.timeIntervalSince1970
        let bounded = seconds.isNaN ? 0 : min(max(seconds, -1e12), 1e12)
        let offset = timeZone.secondsFromGMT(for: Date(timeIntervalSince1970: bounded))
        self.init(daysSince1970: Int(((bounded + Double(offset)) / 86400).rounded(.down)))
    }

    /// The day so many days after 1970-01-01, kept within the years 0 to 9999.
    public init(daysSince1970 days: Int) {
        // Years are counted from March, so that a leap day is the last day of its year, and from the year -400.
        let count = min(max(days, Self.dayRange.lowerBound), Self.dayRange.upperBound) + Self.daysBefore1970
        var marchYear = count * 400 / 146_097
        if Self.days(beforeMarchYear: marchYear + 1) <= count { marchYear += 1 }
        let dayOfYear = count - Self.days(beforeMarchYear: marchYear)
        let marchMonth = (dayOfYear * 5 + 2) / 153
        day = dayOfYear - Self.days(beforeMarchMonth: marchMonth) + 1
        month = (marchMonth + 2) % 12 + 1
        year = marchYear - 400 + (month <= 2 ? 1 : 0)
    }

    /// Negative before 1970.
    public var daysSince1970: Int {
        Self.days(beforeMarchYear: year + 400 - (month <= 2 ? 1 : 0)) + Self.days(beforeMarchMonth: (month + 9) % 12)
            + day - 1 - Self.daysBefore1970
    }

    /// The first instant of this day in a time zone.
    public func start(in timeZone: TimeZone = .current) -> Date {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = timeZone
        let noon = Date(timeIntervalSince1970: Double(daysSince1970) * 86400 + 43200)
        return calendar.startOfDay(for: noon - Double(timeZone.secondsFromGMT(for: noon)))
    }

    public var description: String {
        var writer = JSONWriter()
        write(to: &writer)
        return writer.text
    }

    public static func < (left: CalendarDate, right: CalendarDate) -> Bool {
        (left.year, left.month, left.day) < (right.year, right.month, right.day)
    }

    package func write(to writer: inout JSONWriter) {
        writer.digits(UInt64(year), width: 4)
        writer.literal("-")
        writer.digits(UInt64(month), width: 2)
        writer.literal("-")
        writer.digits(UInt64(day), width: 2)
    }

    private static let daysBefore1970: Int = 719_468 + 146_097
    private static func days(beforeMarchYear year: Int) -> Int { year * 365 + year / 4 - year / 100 + year / 400 }
    private static func days(beforeMarchMonth month: Int) -> Int { (month * 153 + 2) / 5 }
}

extension CalendarDate: Codable {
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let date = CalendarDate(try container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "expected a date like 2024-02-29")
        }
        self = date
    }

    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
