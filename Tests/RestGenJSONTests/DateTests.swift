import Foundation
import RestGenJSON
import RestGenTestSupport
import Testing

@Suite struct DateTests {
    @Test func everyDayFollowsTheOneBefore() {
        var days = CalendarDate.dayRange.lowerBound
        var wrong: [Int] = []
        for year in 0...9999 {
            let first = CalendarDate(year: year, month: 1, day: 1)
            let leapDay = CalendarDate(year: year, month: 2, day: 29)
            let around = [days, days + 58, days + 59, days + 60].map(CalendarDate.init(daysSince1970:))
            let exists = around.allSatisfy { CalendarDate(year: $0.year, month: $0.month, day: $0.day) != nil }
            if first != around[0] || first?.daysSince1970 != days || !exists
                || (leapDay != nil) != (around[2].month == 2)
            {
                wrong.append(year)
            }
            days += leapDay == nil ? 365 : 366
        }
        #expect(wrong.isEmpty)
        #expect(days - 1 == CalendarDate.dayRange.upperBound)
    }

    @Test func agreesWithFoundationOnRandomInstants() throws {
        var random = SeededGenerator(seed: 4)
        let formatter = ISO8601DateFormatter()
        for _ in 0..<1000 {
            let date = Date(
                timeIntervalSince1970: Double(Int.random(in: -4_000_000_000...40_000_000_000, using: &random)))
            #expect(Timestamp(date)?.description == formatter.string(from: date))
            #expect(Timestamp(formatter.string(from: date))?.date == date)
        }
    }

    @Test(
        arguments: [
            ("2031-05-06T12:38:09+05:30", "2031-05-06T07:08:09Z"),
            ("2031-05-06t07:08:09.5z", "2031-05-06T07:08:09.500Z"),
            ("2031-05-06 07:08:09.123456789-0100", "2031-05-06T08:08:09.123456Z"),
            ("2016-12-31T23:59:60Z", "2017-01-01T00:00:00Z"),
            ("1969-12-31T23:59:59.250Z", "1969-12-31T23:59:59.250Z"),
            ("9999-12-31T23:59:59.999Z", "9999-12-31T23:59:59.999Z"),
            ("2031-05-06T07:08:09", nil), ("2031-02-30T07:08:09Z", nil), ("2031-05-06T24:00:00Z", nil),
            ("0000-01-01T00:00:00+01:00", nil),
        ] as [(String, String?)])
    func readsRFC3339(text: String, expected: String?) {
        #expect(Timestamp(text).flatMap { Timestamp($0.date) }?.description == expected)
    }

    @Test(arguments: [Double.nan, .infinity, 1e300, -1e11])
    func anInstantBeyondTheCalendarHasNoText(seconds: Double) {
        #expect(Timestamp(Date(timeIntervalSince1970: seconds)) == nil)
    }

    @Test(arguments: ["Pacific/Kiritimati", "America/Sao_Paulo", "Pacific/Pago_Pago"])
    func aDayIsTheSameInEveryZone(zone: String) throws {
        let (day, zone) = (try #require(CalendarDate("2018-11-04")), try #require(TimeZone(identifier: zone)))
        #expect(CalendarDate(day.start(in: zone), in: zone) == day)
        #expect(CalendarDate(day.start(in: zone) - 1, in: zone).description == "2018-11-03")
    }

    @Test(arguments: [
        ("EEE MMM dd HH:mm:ss Z yyyy", "Wed Oct 10 20:19:24 +0000 2018", "2018-10-10T20:19:24Z"),
        ("EEE, dd MMM yyyy HH:mm:ss zzz", "Sun, 06 Nov 1994 08:49:37 GMT", "1994-11-06T08:49:37Z"),
        ("yyyyMMdd'T'HHmmss.SSSXXX", "20240229T010203.450Z", "2024-02-29T01:02:03.450Z"),
        ("MMMM d, yy 'at' h:mm a", "July 4, 76 at 12:05 AM", "1976-07-04T00:05:00Z"),
    ])
    func aPatternReadsAndWrites(format: String, text: String, instant: String) throws {
        let pattern = try DatePattern(format)
        #expect(pattern.timestamp(from: text)?.description == instant)
        #expect(pattern.text(for: try #require(Timestamp(instant))) == text)
        #expect(pattern.timestamp(from: text + "x") == nil)
    }

    @Test(arguments: [
        ("YYYY-MM-dd", "lower case"), ("dd/mm/yyyy", "minutes"), ("yyyy hh:mm", "24 hours"), ("yyyy 'x", "quote"),
    ])
    func aMistakenPatternSaysWhatToWrite(format: String, hint: String) {
        #expect(
            #expect(throws: DatePattern.SyntaxError.self) { try DatePattern(format) }?.description.contains(hint)
                == true)
    }
}
