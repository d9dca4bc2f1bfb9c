import Foundation
import RestGenJSON
import RestGenWire

/// Picks the type of some numbers or strings. A narrower type must fit every one of them.
enum ScalarInference {
    private static let moneyWords: Set<String> = ["amount", "balance", "cost", "fee", "price", "subtotal", "total"]
    private static let timeWords: Set<String> = ["at", "created", "timestamp", "updated"]
    private static let identifierWords: Set<String> = ["id", "ids", "pk"]
    /// From 2001 to 2096.
    private static let plausibleSeconds: Range<Int64> = 1_000_000_000..<4_000_000_000

    static func type(of numbers: [JSONNumber], key: String) -> InferredType {
        let word = NameAllocator.words(key).last ?? ""
        // Some exports write every number with a point, but an identifier is whole all the same.
        let integers = numbers.compactMap { identifierWords.contains(word) ? $0.int64 : Int64($0.text) }
        if integers.count == numbers.count {
            if timeWords.contains(word) {
                if integers.allSatisfy(plausibleSeconds.contains) {
                    return .transformed(.datetime, wire: .int64, by: "epochSeconds")
                }
                if integers.allSatisfy({ plausibleSeconds.contains($0 / 1000) }) {
                    return .transformed(.datetime, wire: .int64, by: "epochMilliseconds")
                }
            }
            return .scalar(integers.allSatisfy { Int32(exactly: $0) != nil } ? .int : .int64)
        }
        let areDoubles = numbers.allSatisfy(isDouble)
        let digits = numbers.map(significantDigits).max() ?? 0
        if !areDoubles || moneyWords.contains(word), digits <= 38, numbers.allSatisfy({ $0.decimal != nil }) {
            return .scalar(.decimal)
        }
        return .scalar(areDoubles ? .double : .json)
    }

    static func type(of strings: [String], key: String) -> InferredType {
        // Rails and Django send a decimal as a string.
        let isMoney =
            moneyWords.contains(NameAllocator.words(key).last ?? "")
            && strings.allSatisfy { $0.utf8.count <= 38 && JSONNumber(text: $0)?.decimal != nil }
        return isMoney ? .transformed(.decimal, wire: .string, by: "decimalString") : .scalar(format(of: strings))
    }

    private static func format(of strings: [String]) -> ScalarType {
        if strings.allSatisfy({ CalendarDate($0) != nil }) { return .date }
        if strings.allSatisfy({ Timestamp($0) != nil }) { return .datetime }
        if strings.allSatisfy(isUUID) { return .uuid }
        return strings.allSatisfy(isURL) ? .url : .string
    }

    static func isUUID(_ text: String) -> Bool { text.utf8.count == 36 && UUID(uuidString: text) != nil }

    /// A template such as `https://example.com/users{/id}` is none: `URL` would escape its braces.
    private static func isURL(_ text: String) -> Bool {
        guard text.hasPrefix("https://") || text.hasPrefix("http://"), let url = URL(string: text) else { return false }
        return url.absoluteString == text && url.host?.isEmpty == false
    }

    /// Whether a double holds it with no rounding. One that is printed in full has 17 digits at most.
    private static func isDouble(_ number: JSONNumber) -> Bool {
        guard let double = number.double, case let digits = significantDigits(number), digits <= 17 else {
            return false
        }
        return JSONNumber(double) == number || JSONNumber(text: String(format: "%.\(digits)g", double)) == number
    }

    /// How a scalar of this type differs from what a sample has; nil if it does not.
    static func change(to value: JSONValue, as scalar: ScalarType) -> String? {
        if scalar == .int || scalar == .int64, let number = value.number, Int64(number.text) == nil {
            return "is written as \(number), and is taken for a whole number"
        }
        guard scalar == .datetime, let fraction = value.string?.drop(while: { $0 != "." }).dropFirst(),
            fraction.prefix(while: \.isNumber).dropFirst(6).contains(where: { $0 != "0" })
        else { return nil }
        return "is finer than the microseconds that a datetime keeps; make it a string to keep every digit"
    }

    private static func significantDigits(_ number: JSONNumber) -> Int {
        number.text.utf8.prefix { $0 | 0x20 != UInt8(ascii: "e") }.filter { $0 >= UInt8(ascii: "0") }
            .drop { $0 == UInt8(ascii: "0") }.count
    }
}
