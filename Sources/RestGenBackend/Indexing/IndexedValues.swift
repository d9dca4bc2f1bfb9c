import RestGenRuntime
import RestGenWire

/// The parts of a resource's records that requests search or sort by.
struct IndexedValues: Sendable {
    private let fields: [Blueprint.Field]
    /// Where the records hold the cursors of lists that page by one of their members.
    private let cursors: [JSONPath]
    /// False if only a filter by key would use an index, which is then not worth its memory until one comes.
    let isAlwaysNeeded: Bool

    init(of resource: Blueprint.Resource, fields all: [Blueprint.Field], routes: [Blueprint.Route]) {
        let names = Set(
            resource.references.map(\.foreignKey) + resource.parents.compactMap(\.typeField)
                + (resource.filters + (resource.sort?.options ?? [])).map(\.field))
        let searched = all.filter { names.contains($0.name) || ($0.constraints.isUnique && $0.name != resource.key) }
        // A list's own parameters can turn out to be about any field.
        let isOpen = routes.contains { !$0.query.isEmpty && $0.result?.shape.isList == true }
        fields = isOpen ? all : searched + all.filter { $0.name == resource.key && !names.contains($0.name) }
        cursors = Array(Set(routes.compactMap { $0.result?.cursorField }))
        isAlwaysNeeded =
            !searched.isEmpty || !resource.path.placeholders.isEmpty
            || routes.contains { $0.result?.pagination?.style == .cursor }
    }

    func values(of record: JSONValue) -> [JSONValue?] {
        [JSONValue?](unsafeUninitializedCapacity: fields.count + cursors.count) { values, count in
            func add(_ value: JSONValue?) {
                values.initializeElement(at: count, to: value)
                count += 1
            }
            for field in fields { add(field.comparable(in: record)) }
            for path in cursors { add(record[path].map { .string($0.string ?? $0.description) }) }
        }
    }

    /// Nil unless the field is the key, a foreign key, unique, a filter or a sort option, or a list has a `query`.
    func column(of field: Blueprint.Field) -> IndexQuery.Column? {
        fields.firstIndex { $0.name == field.name }.map(IndexQuery.Column.value)
    }

    func column(ofCursorAt path: JSONPath) -> IndexQuery.Column? {
        cursors.firstIndex(of: path).map { .value(fields.count + $0) }
    }
}

extension Blueprint.Reply {
    /// For a `next` such as `data[-1].id`, the path of the cursor inside the last record.
    var cursorField: JSONPath? {
        guard case .body(let path) = pagination?.next else { return nil }
        let last = (envelope?.steps ?? []) + (pagination?.items?.steps ?? []) + [.index(-1)]
        return path.steps.starts(with: last) ? JSONPath(steps: Array(path.steps.dropFirst(last.count))) : nil
    }
}
