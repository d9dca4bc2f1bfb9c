import RestGenRuntime

/// The records of a list, from which a page can be taken without reading the others.
protocol RowSource {
    typealias Row = (key: String, value: JSONValue)

    var count: Int { get }

    func slice(_ offset: Int, _ limit: Int) throws -> [Row]

    /// The offset of the first record whose member at a path has this text.
    func offset(ofCursor text: String, at path: JSONPath) throws -> Int?

    /// What a cursor must remember of the record at an offset to find its place again, beside its key.
    func sortValues(at offset: Int) -> [JSONValue]

    /// Where the list goes on after a cursor, whatever has become of the records around it.
    func offset(after cursor: PageCursor) throws -> Int
}
