/// The members of a JSON object, in the order they were added. Equality ignores that order.
public struct JSONObject: Sendable {
    /// The keys, in order.
    public private(set) var keys: [String] = []
    /// The values, in the order of `keys`.
    public private(set) var values: [JSONValue] = []
    /// Empty while a scan of `keys` is quicker than hashing.
    private var positions: [String: Int] = [:]

    /// The object as compact text, from `spelled` until it is changed.
    private(set) var text: [UInt8]?

    private static let scanLimit: Int = 16

    /// An object with no members.
    public init() {}

    /// An object of these members. A repeated key takes its last value.
    public init(_ members: some Sequence<(String, JSONValue)>) {
        for (key, value) in members { self[key] = value }
    }

    /// The value of a key. Assigning nil removes the member; assigning `.null` keeps it.
    public subscript(key: String) -> JSONValue? {
        get { position(of: key).map { values[$0] } }
        set {
            text = nil
            switch (position(of: key), newValue) {
            case (let position?, let value?): values[position] = value
            case (nil, let value?): append(key, value)
            case (let position?, nil): remove(at: position)
            case (nil, nil): break
            }
        }
    }

    /// Adds a member unless its key is already there.
    package mutating func addIfAbsent(_ key: String, _ value: JSONValue) {
        if position(of: key) == nil { append(key, value) }
    }

    /// The same members with their text, for an object that is written far more often than it is changed.
    package var spelled: JSONObject {
        var copy = self
        var writer = JSONWriter()
        writer.value(.object(self))
        copy.text = Array(writer.bytes)
        return copy
    }

    private func position(of key: String) -> Int? {
        positions.isEmpty ? keys.firstIndex(of: key) : positions[key]
    }

    private mutating func append(_ key: String, _ value: JSONValue) {
        text = nil
        keys.append(key)
        values.append(value)
        if !positions.isEmpty {
            positions[key] = keys.count - 1
        } else if keys.count > Self.scanLimit {
            indexKeys()
        }
    }

    private mutating func remove(at position: Int) {
        keys.remove(at: position)
        values.remove(at: position)
        positions = [:]
        if keys.count > Self.scanLimit { indexKeys() }
    }

    private mutating func indexKeys() {
        for (position, key) in keys.enumerated() { positions[key] = position }
    }
}

extension JSONObject: RandomAccessCollection {
    public var startIndex: Int { 0 }
    public var endIndex: Int { keys.count }
    public subscript(position: Int) -> (key: String, value: JSONValue) { (keys[position], values[position]) }
}

extension JSONObject: Hashable {
    public static func == (left: JSONObject, right: JSONObject) -> Bool {
        guard left.count == right.count else { return false }
        for position in 0..<left.count {
            guard let match = right.position(of: left.keys[position]), left.values[position] == right.values[match]
            else { return false }
        }
        return true
    }

    public func hash(into hasher: inout Hasher) {
        var sum = 0
        for position in 0..<count {
            var member = Hasher()
            member.combine(keys[position])
            values[position].hash(into: &member)
            sum &+= member.finalize()
        }
        hasher.combine(sum)
    }
}

extension JSONObject: ExpressibleByDictionaryLiteral {
    public init(dictionaryLiteral members: (String, JSONValue)...) { self.init(members) }
}
