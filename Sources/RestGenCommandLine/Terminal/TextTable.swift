import RestGenSchema

/// Rows of text in aligned columns.
package struct TextTable: CustomStringConvertible {
    private let rows: [[String]]

    package init(rows: [[String]]) {
        self.rows = rows.map { $0.map(\.printable) }
    }

    package var description: String {
        let widths = Dictionary(rows.flatMap { $0.map(\.count).enumerated().map { ($0, $1) } }, uniquingKeysWith: max)
        return rows.map { row in
            var line = ""
            for (column, cell) in row.enumerated() {
                line += cell + String(repeating: " ", count: (widths[column] ?? 0) - cell.count + 2)
            }
            while line.last == " " { line.removeLast() }
            return line + "\n"
        }.joined()
    }
}
