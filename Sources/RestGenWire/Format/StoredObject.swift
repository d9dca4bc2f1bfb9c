import RestGenJSON

/// A value that is stored as an object. It lists its members once, for reading and for writing.
protocol StoredObject: Storable {
    /// What reading starts from.
    static var blank: Self { get }
    mutating func list(_ member: inout StoredMembers)
}

extension StoredObject {
    init(_ stored: StoredValue) throws {
        _ = try stored.require(stored.json?.object, "an object")
        var members = StoredMembers(labels: stored.labels, source: stored)
        self = .blank
        list(&members)
        if let fault = members.fault { throw fault }
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        var (copy, members) = (self, StoredMembers(labels: labels))
        copy.list(&members)
        return .object(members.written)
    }
}

/// Reads each member that it is shown from `source`, or without one writes it.
struct StoredMembers {
    let labels: StoredLabels
    var source: StoredValue?
    var written: JSONObject = JSONObject()
    var fault: (any Error)?

    mutating func callAsFunction<Value: Storable>(_ key: String, _ value: inout Value) {
        guard let source else {
            if let json = value.json(labels) { written[key] = json }
            return
        }
        do { value = try Value(source[key]) } catch { fault = fault ?? error }
    }

    /// A member that is left out when it has its usual value.
    mutating func callAsFunction<Value: Storable & Equatable>(_ key: String, _ value: inout Value, usually: Value) {
        if source.map({ $0.json?[key] == nil }) ?? (value == usually) { value = usually } else { self(key, &value) }
    }

    /// A resource, which is an index here and a name there.
    mutating func resource(_ index: inout Int?, as key: String = "resource") {
        var name = source == nil ? index.map { labels.resources[$0] } : nil
        self(key, &name)
        index = name.flatMap { labels.resourceIndices[$0] }
        require(key, "a resource's name", index != nil || name == nil)
    }

    mutating func resource(_ index: inout Int) {
        var found: Int? = index
        resource(&found)
        require("resource", "present", found != nil)
        index = found ?? index
    }

    mutating func require(_ key: String, _ what: String, _ holds: @autoclosure () -> Bool) {
        if let source, fault == nil, !holds() { fault = source[key].expected(what) }
    }
}
