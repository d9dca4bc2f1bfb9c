/// A fault in a template, at the tag that caused it.
package struct MustacheError: Error, Equatable, CustomStringConvertible {
    /// The name that the template was given to the renderer under.
    package let template: String
    /// Counted from 1.
    package let line: Int
    /// Counted from 1, in Unicode scalars.
    package let column: Int
    package let message: String

    package var description: String { "\(template):\(line):\(column): \(message)" }

    init(_ message: String, template: String, source: some Sequence<UInt8>, offset: Int) {
        var (line, column) = (1, 1)
        for byte in source.prefix(offset) {
            if byte == UInt8(ascii: "\n") {
                (line, column) = (line + 1, 1)
            } else if !UTF8.isContinuation(byte) {
                column += 1
            }
        }
        self.template = template
        self.line = line
        self.column = column
        self.message = message
    }
}
