import RestGenRuntime

/// The items of an example or a synthesised list, which never changes.
struct InventedRows: RowSource {
    let items: [JSONValue]

    var count: Int { items.count }

    func slice(_ offset: Int, _ limit: Int) -> [Row] {
        items.indices.dropFirst(offset).prefix(limit).map { (String($0), items[$0]) }
    }

    func offset(ofCursor text: String, at path: JSONPath) -> Int? {
        items.firstIndex { $0[path].map { $0.string ?? $0.description } == text }
    }

    func sortValues(at offset: Int) -> [JSONValue] { [] }

    func offset(after cursor: PageCursor) -> Int { cursor.offset }
}
