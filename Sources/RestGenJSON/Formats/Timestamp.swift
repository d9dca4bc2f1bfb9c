#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// An instant in UTC, to the microsecond, which is the finest that `Date` holds for present-day times.
package struct Timestamp: Hashable, Sendable, CustomStringConvertible {
    package let day: CalendarDate
    package let secondOfDay: Int
    package let microsecond: Int

    /// The day of `Date`'s reference date, counted from 1970.
    private static let referenceDay: Int = 11323

    /// Nil outside the years 0 to 9999. `second` may run past either end of the day.
    package init?(day: CalendarDate, second: Int, microsecond: Int) {
        let carry = (second < 0 ? second - 86399 : second) / 86400
        guard carry == 0 || CalendarDate.dayRange.contains(day.daysSince1970 + carry) else { return nil }
        self.day = carry == 0 ? day : CalendarDate(daysSince1970: day.daysSince1970 + carry)
        secondOfDay = second - carry * 86400
        self.microsecond = microsecond
    }

    /// Nil outside the years 0 to 9999.
    package init?(_ date: Date) {
        let interval = date.timeIntervalSinceReferenceDate
        guard abs(interval) < 1e12 else { return nil }
        let whole = interval.rounded(.down)
        var microseconds = Int(((interval - whole) * 1e6).rounded())
        // Far from the reference date a Double is coarser than a microsecond; the shorter spelling is the true one.
        let milliseconds = (microseconds + 500) / 1000
        if whole + Double(milliseconds * 1000) / 1e6 == interval { microseconds = milliseconds * 1000 }
        let days = Int((whole / 86400).rounded(.down))
        guard CalendarDate.dayRange.contains(days + Self.referenceDay) else { return nil }
        self.init(
            day: CalendarDate(daysSince1970: days + Self.referenceDay),
            second: Int(whole - Double(days) * 86400) + microseconds / 1_000_000, microsecond: microseconds % 1_000_000)
    }

    /// Reads RFC 3339, with any fraction and any offset.
    package init?(_ bytes: UnsafeBufferPointer<UInt8>) {
        var scanner = TextScanner(bytes)
        guard let day = scanner.calendarDate(), scanner.skip("T") || scanner.skip("t") || scanner.skip(" "),
            let hour = scanner.number(digits: 2), hour < 24, scanner.skip(":"),
            let minute = scanner.number(digits: 2), minute < 60, scanner.skip(":"),
            let second = scanner.number(digits: 2), second <= 60,
            let microsecond = scanner.skip(".") ? scanner.microseconds() : 0,
            let offset = scanner.zoneOffset(), scanner.isAtEnd
        else { return nil }
        self.init(day: day, second: hour * 3600 + minute * 60 + second - offset, microsecond: microsecond)
    }

    package init?(_ text: String) {
        var text = text
        guard let timestamp = text.withUTF8({ Timestamp($0) }) else { return nil }
        self = timestamp
    }

    package var date: Date {
        let whole = Double(day.daysSince1970 - Self.referenceDay) * 86400 + Double(secondOfDay)
        return Date(timeIntervalSinceReferenceDate: whole + Double(microsecond) / 1e6)
    }

    package var description: String {
        var writer = JSONWriter()
        write(to: &writer)
        return writer.text
    }

    /// Writes RFC 3339 without quotes, with no, three or six digits of fraction.
    package func write(to writer: inout JSONWriter) {
        day.write(to: &writer)
        writer.literal("T")
        writer.digits(UInt64(secondOfDay / 3600), width: 2)
        writer.literal(":")
        writer.digits(UInt64(secondOfDay / 60 % 60), width: 2)
        writer.literal(":")
        writer.digits(UInt64(secondOfDay % 60), width: 2)
        if microsecond != 0 {
            writer.literal(".")
            writer.digits(UInt64(microsecond), width: 6)
            if microsecond % 1000 == 0 { writer.count -= 3 }
        }
        writer.literal("Z")
    }
}
