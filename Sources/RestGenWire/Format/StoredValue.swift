import RestGenJSON

/// A part of a blueprint's text that knows its place, to name it in an error.
struct StoredValue {
    /// Nil for a member that is absent.
    let json: JSONValue?
    let labels: StoredLabels
    var place: String = ""

    subscript(key: String) -> StoredValue {
        StoredValue(json: json?[key], labels: labels, place: place.isEmpty ? key : place + "." + key)
    }

    func expected(_ what: String) -> BlueprintError { .damaged("\(place) must be \(what)") }

    func require<Value>(_ value: Value?, _ what: @autoclosure () -> String) throws -> Value {
        guard let value else { throw expected(what()) }
        return value
    }

    func items() throws -> [StoredValue] {
        try require(json?.array, "a list").enumerated().map {
            StoredValue(json: $1, labels: labels, place: "\(place)[\($0)]")
        }
    }
}

/// What the stored form calls each type and resource: names, so that a new one changes no other's line.
final class StoredLabels {
    let resources: [String]
    let resourceIndices: [String: Int]
    private(set) var names: [String] = []
    private(set) var indices: [String: Int] = [:]

    /// A type whose name is taken gets a number after it. Nil stands for one that is not stored.
    init(types: [String?], resources: [String]) {
        self.resources = resources
        resourceIndices = Dictionary(zip(resources, 0...)) { first, _ in first }
        var repeats: [String: Int] = [:]
        names = types.map { $0 ?? "" }
        for case (let index, let name?) in types.enumerated() {
            while indices[names[index]] != nil || ScalarType(rawValue: names[index]) != nil
                || names[index].hasSuffix("?")
            {
                repeats[name, default: 1] += 1
                names[index] = "\(name) \(repeats[name, default: 1])"
            }
            indices[names[index]] = index
        }
    }
}
