import Foundation
import RestGenTestSupport

/// JSON text that mostly fits `Plain`, in all the spellings that JSON has, with a fault now and then.
struct RandomDocument {
    private static let numbers: [String] = [
        "0", "-0", "1.0", "1e3", "25E-1", "0.1", "-1.5e+300", "1e400", "1e-400", "5e-324", "9007199254740993",
        "9223372036854775807", "9223372036854775808", "-9223372036854775808", "1.00000000000000000001", "1e19",
        "9007199254740993.0", "0.30000000000000004", "123456789012345678901234567890", "01", "1.", "+1", "NaN",
    ]
    private static let pieces: [String] = [
        "a", "low", " ", "é", "e\u{301}", "😀", #"\n"#, #"\""#, #"\\"#, #"\/"#, #"\u0000"#, #"\u00E9"#, #"\ud83d\ude00"#,
        "longer than eight bytes",
    ]

    private var random: SeededGenerator

    init(seed: UInt64) { random = SeededGenerator(seed: seed) }

    mutating func plain() -> Data {
        let members = [
            ("text", string()), ("count", integer()), ("big", integer()), ("ratio", double()),
            ("flag", pick(["true", "false"])), ("note", pick([string(), "null"])),
            ("level", pick([#""low""#, #""h\u0069gh""#, "null"])), ("tags", list { $0.string() }),
            ("scores", "{" + list { $0.string() + ":" + $0.integer() }.dropFirst().dropLast() + "}"),
            ("gaps", list { $0.oneIn(3) ? "null" : $0.double() }), ("parts", list { $0.part(depth: 0) }),
        ]
        var bytes = Array(object(members).utf8)
        guard oneIn(3) else { return Data(bytes) }
        let (place, byte) = (Int.random(in: bytes.indices, using: &random), pick(Array("\"\\,:[]{}0e.-\n\0é".utf8)))
        bytes.replaceSubrange(place..<place + pick([0, 1]), with: pick([[], [byte]]))
        return Data(bytes)
    }

    private mutating func part(depth: Int) -> String {
        object([
            ("id", integer()), ("name", string()), ("parts", depth < 2 ? list { $0.part(depth: depth + 1) } : "null"),
        ])
    }

    /// In any order, and perhaps with a member that is missing, repeated, unknown or of another type.
    private mutating func object(_ given: [(String, String)]) -> String {
        var members = given.filter { _ in !oneIn(60) }
        if oneIn(5) { members.append((pick(given).0, pick([pick(given).1, "null"]))) }
        if oneIn(4) { members.append((pick(["other", #"n\u0061me"#, ""]), pick(given).1)) }
        let space = pick(["", "", " ", "\r\n\t"])
        let texts = members.shuffled(using: &random).map { "\(space)\"\($0)\"\(space):\(space)\($1)" }
        return "{" + texts.joined(separator: ",") + (oneIn(100) ? ",}" : "}")
    }

    private mutating func list(_ item: (inout RandomDocument) -> String) -> String {
        "[" + (0..<pick([0, 0, 1, 2])).map { _ in item(&self) }.joined(separator: ",") + "]"
    }

    private mutating func string() -> String {
        let odd = oneIn(200) ? pick([#"\ud83d"#, #"\x"#, "\t"]) : ""
        return "\"" + (0..<pick([0, 1, 2, 3])).map { _ in pick(Self.pieces) }.joined() + odd + "\""
    }

    private mutating func integer() -> String {
        oneIn(20) ? pick(Self.numbers) : String(Int64(truncatingIfNeeded: random.next()) >> pick([0, 10, 40, 60]))
    }

    private mutating func double() -> String {
        if oneIn(8) { return pick(Self.numbers) }
        return oneIn(3)
            ? Double(bitPattern: random.next()).description : "\(integer()).\(random.next() >> pick([20, 56]))"
    }

    private mutating func oneIn(_ count: UInt64) -> Bool { random.next() % count == 0 }

    private mutating func pick<Value>(_ values: [Value]) -> Value { values[Int(random.next() % UInt64(values.count))] }
}
