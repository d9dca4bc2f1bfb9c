/// The state of one decoding.
struct WireReader {
    /// A place to come back to.
    struct Mark {
        fileprivate let offset: Int
        fileprivate let depth: Int
        fileprivate let keysUsed: Int
        fileprivate let droppedCount: Int
        fileprivate let enumCount: Int
        fileprivate let respellings: Int
    }

    var json: JSONReader
    /// How deep the current stack lets the coders go.
    let allowance: Int
    /// While an untagged union tries a variant, nothing is dropped.
    var isStrict: Bool = false
    /// How many keys have been read into fields; an untagged union prefers the variant that reads most.
    var keysUsed: Int = 0
    var dropped: [Mismatch] = []
    /// The enum values that the variant on trial has read.
    var enums: [EnumReading] = []
    /// How many values were not in their type's own form; an untagged union prefers a variant with none.
    var respellings: Int = 0
    /// The zone of a time that has no offset, if it is not UTC.
    var timeZone: String?
    var unionDepth: Int = 0
    /// What each untagged union chose. Without it, nested unions would take exponential time.
    var choices: [UnionPlace: UnionChoice] = [:]

    var mark: Mark {
        Mark(
            offset: json.offset, depth: json.depth, keysUsed: keysUsed, droppedCount: dropped.count,
            enumCount: enums.count, respellings: respellings)
    }

    mutating func rewind(to mark: Mark) {
        (json.offset, json.depth, keysUsed) = (mark.offset, mark.depth, mark.keysUsed)
        dropped.removeLast(dropped.count - mark.droppedCount)
        enums.removeLast(enums.count - mark.enumCount)
        respellings = mark.respellings
    }

    /// The offset of the next value's first byte.
    @inline(__always)
    mutating func valueStart() -> Int {
        _ = json.nextByte()
        return json.offset
    }

    @inline(__always)
    mutating func expect(_ kind: JSONKind, _ expected: @autoclosure () -> String) throws {
        guard try json.peek() == kind else { throw mismatch(expected: expected()) }
    }

    /// Enters the array or object that must be next.
    @inline(__always)
    mutating func open(_ kind: JSONKind) throws {
        try expect(kind, kind.phrase)
        try json.open()
        guard json.depth <= allowance else { throw Nesting.TooDeep() }
    }

    /// Passes over `[]`, which is how PHP writes an object or a map with nothing in it.
    mutating func skipEmptyList() throws -> Bool {
        guard json.nextByte() == UInt8(ascii: "[") else { return false }
        var ahead = json
        try ahead.open()
        guard try !ahead.nextItem(isFirst: true) else { return false }
        (json, respellings) = (ahead, respellings + 1)
        return true
    }

    /// Reads a number that is in quotes, if that is what comes next.
    mutating func quotedNumber<Value>(_ expected: String, _ convert: (JSONNumber) -> Value?) throws -> Value? {
        guard try json.peek() == .string else { return nil }
        let start = json.offset
        guard let value = JSONNumber(text: try json.string()).flatMap(convert) else {
            throw Mismatch(at: start, expected: expected)
        }
        respellings += 1
        return value
    }

    mutating func mismatch(expected: String) -> Mismatch { Mismatch(at: valueStart(), expected: expected) }

    /// Reads a value, or notes why it does not fit and passes over it.
    mutating func readOrDrop<Value>(_ coder: RESTCoder<Value>) throws -> Value? {
        let start = mark
        do {
            return try coder.read(from: &self)
        } catch let mismatch as Mismatch where !isStrict {
            rewind(to: start)
            try json.skipValue()
            dropped.append(mismatch)
            return nil
        }
    }
}
