/// Header fields in the order given. Names are compared without regard to letter case.
public struct RESTHeaders: Sendable, Sequence, ExpressibleByDictionaryLiteral {
    private var fields: [(name: String, value: String)] = []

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
            let wanted = name.lowercased()
            let values = fields.filter { $0.name.lowercased() == wanted }.map { $0.value }
            return values.isEmpty ? nil : values.joined(separator: ", ")
        }
        set {
            let wanted = name.lowercased()
            fields.removeAll { $0.name.lowercased() == wanted }
            if let newValue { add(name, newValue) }
        }
    }

    /// Keeps any earlier values of the name.
    public mutating func add(_ name: String, _ value: String) {
        fields.append((name, value))
    }

    public func makeIterator() -> IndexingIterator<[(name: String, value: String)]> { fields.makeIterator() }

    mutating func override(with other: RESTHeaders) {
        for field in other { self[field.name] = other[field.name] }
    }
}
