extension DatePattern {
    private static let months: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    /// From the weekday of 1970-01-01.
    private static let weekdays: [String] = [
        "Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday",
    ]

    /// The instant that a text names; nil unless all of it fits the format.
    package func timestamp(from text: String) -> Timestamp? {
        fields(of: text).flatMap { fields in
            let hour = fields["h"].map { $0 % 12 + 12 * fields["a", default: 0] } ?? fields["H", default: 0]
            let (minute, second) = (fields["m", default: 0], fields["s", default: 0])
            guard let day = Self.day(fields), (1...12).contains(fields["h", default: 1]), hour < 24, minute < 60,
                second <= 60
            else { return nil }
            return Timestamp(
                day: day, second: hour * 3600 + minute * 60 + second - fields["Z", default: 0],
                microsecond: fields["S", default: 0])
        }
    }

    /// The day as the text names it, whatever time or zone goes with it.
    package func day(from text: String) -> CalendarDate? { fields(of: text).flatMap(Self.day) }

    package func text(for timestamp: Timestamp) -> String {
        text(for: timestamp.day, second: timestamp.secondOfDay, microsecond: timestamp.microsecond)
    }

    package func text(for day: CalendarDate, second: Int = 0, microsecond: Int = 0) -> String {
        pieces.map { piece in
            switch piece {
            case .text(let text): text
            case .field("y", let width): Self.padded(width == 2 ? day.year % 100 : day.year, width)
            case .field("M", let width) where width > 2: Self.name(Self.months[day.month - 1], width)
            case .field("M", let width): Self.padded(day.month, width)
            case .field("d", let width): Self.padded(day.day, width)
            case .field("E", let width): Self.name(Self.weekdays[(day.daysSince1970 % 7 + 7) % 7], width)
            case .field("H", let width): Self.padded(second / 3600, width)
            case .field("h", let width): Self.padded((second / 3600 + 11) % 12 + 1, width)
            case .field("a", _): second < 43200 ? "AM" : "PM"
            case .field("m", let width): Self.padded(second / 60 % 60, width)
            case .field("s", let width): Self.padded(second % 60, width)
            case .field("S", let width): String((Self.padded(microsecond, 6) + "000").prefix(width))
            case .field("X", _), .field("Z", 5): "Z"
            case .field("z", _), .field("Z", 4): "GMT"
            case .field("x", 1): "+00"
            case .field("x", 3), .field("x", 5): "+00:00"
            case .field: "+0000"
            }
        }.joined()
    }

    /// The number that each letter stands for in a text, with every kind of zone under `Z`.
    private func fields(of text: String) -> [Character: Int]? {
        var text = text
        return text.withUTF8 { bytes in
            var scanner = TextScanner(bytes)
            var fields: [Character: Int] = [:]
            for piece in pieces {
                switch piece {
                case .text(let text): guard scanner.skip(word: text) else { return nil }
                case .field(let letter, let width):
                    guard let value = Self.read(letter, width, from: &scanner) else { return nil }
                    fields["Xxz".contains(letter) ? "Z" : letter] = value
                }
            }
            return scanner.isAtEnd ? fields : nil
        }
    }

    private static func read(_ letter: Character, _ width: Int, from scanner: inout TextScanner) -> Int? {
        switch letter {
        // Two digits are 1969 to 2068, as in POSIX.
        case "y" where width == 2: scanner.number(digits: 2).map { $0 + ($0 < 69 ? 2000 : 1900) }
        case "y": scanner.number(digits: width, to: 4)
        case "M" where width > 2: months.firstIndex { scanner.skip(word: name($0, width)) }.map { $0 + 1 }
        case "E": weekdays.firstIndex { scanner.skip(word: name($0, width)) }
        case "a": ["AM", "PM"].firstIndex { scanner.skip(word: $0) }
        case "S": scanner.microseconds()
        case "Z", "X", "x", "z":
            scanner.skip(word: "GMT") || scanner.skip(word: "UTC") ? scanner.zoneOffset() ?? 0 : scanner.zoneOffset()
        default: scanner.number(digits: width, to: 2)
        }
    }

    private static func day(_ fields: [Character: Int]) -> CalendarDate? {
        CalendarDate(year: fields["y", default: 0], month: fields["M", default: 1], day: fields["d", default: 1])
    }

    private static func name(_ full: String, _ width: Int) -> String { width == 4 ? full : String(full.prefix(3)) }

    private static func padded(_ value: Int, _ width: Int) -> String {
        String(repeating: "0", count: max(0, width - String(value).count)) + String(value)
    }
}
