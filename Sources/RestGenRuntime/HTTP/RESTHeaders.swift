/// Header fields in the order given. Names are compared without regard to letter case.
public struct RESTHeaders: Sendable, Sequence, ExpressibleByDictionaryLiteral {
    private var fields: [(name: String, value: String)] = []

    /// No fields.
    public init() {}

    /// Orders the fields by name, since a dictionary has no order.
    public init(_ dictionary: [String: String]) {
        for name in dictionary.keys.sorted() { self[name] = dictionary[name] }
    }

    public init(dictionaryLiteral elements: (String, String)...) {
        for (name, value) in elements { add(name, value) }
    }

    /// Reads all values of a name, joined by commas. Setting replaces them; nil removes them.
    public subscript(name: String) -> String? {
        get {
            var joined: String?
            for field in fields where Self.isSameName(field.name, name) {
                joined = joined.map { $0 + ", " + field.value } ?? field.value
            }
            return joined
        }
        set {
            fields.removeAll { Self.isSameName($0.name, name) }
            if let newValue { add(name, newValue) }
        }
    }

    /// Keeps any earlier values of the name.
    public mutating func add(_ name: String, _ value: String) {
        fields.append((name, value))
    }

    public func makeIterator() -> IndexingIterator<[(name: String, value: String)]> { fields.makeIterator() }

    /// HTTP's names are ASCII, so only ASCII letters have a case here. Nothing is allocated.
    package static func isSameName(_ left: String, _ right: String) -> Bool {
        left.utf8.count == right.utf8.count
            && left.utf8.elementsEqual(right.utf8) { $0 == $1 || ($0 ^ $1 == 0x20 && ($0 | 0x20) &- 0x61 < 26) }
    }

    mutating func override(with other: RESTHeaders) {
        for field in other { self[field.name] = other[field.name] }
    }
}
