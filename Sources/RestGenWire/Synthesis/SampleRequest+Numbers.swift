import RestGenJSON

extension SampleRequest {
    /// Nil if no whole number lies within the bounds. Unique ones count up from 1, or from the nearest bound.
    var integer: JSONNumber? {
        let least = constraints.min.map { Self.whole($0, .up) } ?? .min
        let most = constraints.max.map { Self.whole($0, .down) } ?? .max
        guard least <= most else { return nil }
        var (low, high) = (Int64(usualRange.lowerBound), Int64(usualRange.upperBound))
        if constraints.isUnique { (low, high) = (1, .max) }
        if low > most {
            (low, high) = (max(least, most > .min + 1_000_000 ? most - 1_000_000 : .min), most)
        } else if high < least {
            (low, high) = (least, min(most, least < .max - 1000 ? least + 1000 : .max))
        }
        (low, high) = (max(low, least), min(high, most))
        var random = random
        let (above, below) = (UInt64(truncatingIfNeeded: high &- low), UInt64(truncatingIfNeeded: low &- least))
        let span = constraints.isUnique ? above + below : above
        var offset = constraints.isUnique ? ordinal : random.next()
        // Salt 0 keeps far from the records.
        if constraints.isUnique, salt == 0 { offset = min(span, 999_999) }
        if span < .max { offset %= span + 1 }
        // Past the top, unique numbers go on downwards from where they began.
        let number = JSONNumber(low &+ Int64(truncatingIfNeeded: offset > above ? above &- offset : offset))
        return constraints.violation(by: .number(number)) == nil ? number : nil
    }

    /// A number with two decimal places, or more for a coordinate or between close bounds.
    var fraction: JSONNumber? {
        var (low, high) = (Double(usualRange.lowerBound), Double(usualRange.upperBound))
        let (least, most) = (constraints.min?.double ?? -1e300, constraints.max?.double ?? 1e300)
        if low >= most { low = most - 100 } else if high <= least { high = least + 100 }
        (low, high) = (max(low, least), min(high, most))
        var random = random
        let share =
            constraints.isUnique ? Double(ordinal % 1_000_003 + 1) / 1_000_004 : Double(random.below(10_000)) / 10_000
        let exact = low + (high - low) * share
        let scale: Double = mentions("lat", "latitude", "lng", "lon", "longitude") ? 10_000 : 100
        let candidates = (constraints.isUnique ? [] : [(exact * scale).rounded() / scale]) + [exact]
        return (candidates.map { JSONNumber($0) } + [constraints.min, constraints.max]).compactMap { $0 }.first {
            $0.double != nil && constraints.violation(by: .number($0)) == nil
        }
    }

    /// Within one object, what is created comes first, and what is updated or ends comes last.
    var instant: Timestamp? {
        var random = random
        var day = 19_723 + Int((ordinal &+ 1) % (constraints.isUnique ? 2_000_000 : 600))
        if mentions("birth", "birthday", "birthdate", "born", "dob") {
            day -= constraints.isUnique ? 15_000 : 8000 + random.below(12_000)
        } else if mentions("updated", "modified", "edited", "end", "ended", "expire", "closed", "due", "finished") {
            day += constraints.isUnique ? 8 : 8 + random.below(20)
        } else if !mentions("created", "inserted", "joined", "creation") {
            day += constraints.isUnique ? 1 : 1 + random.below(7)
        }
        return Timestamp(day: CalendarDate(daysSince1970: day), second: (480 + random.below(600)) * 60, microsecond: 0)
    }

    private var usualRange: ClosedRange<Int> {
        if mentions("lat", "latitude") { return -60...70 }
        if mentions("lng", "lon", "longitude") { return -180...180 }
        if mentions("age") { return 18...80 }
        if mentions("year") { return 1990...2024 }
        if mentions("month", "hour") { return 1...12 }
        if mentions("rating", "star", "priority", "level", "quantity", "page") { return 1...5 }
        if mentions("kid", "children") { return 0...4 }
        if mentions("ratio", "probability", "opacity", "progress") { return 0...1 }
        if mentions("width", "height") { return 100...1200 }
        if mentions("price", "amount", "cost", "balance") { return 5...500 }
        return 1...100
    }

    private static func whole(_ number: JSONNumber, _ rule: FloatingPointRoundingRule) -> Int64 {
        number.int64 ?? number.double.flatMap { Int64(exactly: $0.rounded(rule)) }
            ?? (number < JSONNumber(0) ? .min : .max)
    }
}
