/// A stretch of one line of an input file.
package struct SourceLocation: Hashable, Sendable, CustomStringConvertible {
    package var file: String
    /// Counted from 1.
    package var line: Int
    /// Counted from 1, in Unicode scalars.
    package var column: Int
    /// How many Unicode scalars to underline.
    package var length: Int

    package init(file: String, line: Int = 1, column: Int = 1, length: Int = 1) {
        self.file = file
        self.line = line
        self.column = column
        self.length = length
    }

    package var description: String { "\(file):\(line):\(column)" }
}
