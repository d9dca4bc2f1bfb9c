/// A file operation that failed or was refused, with the path and the reason.
package struct FileError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) {
        self.description = description
    }

    /// Runs `body`, and words its failure as "cannot `verb` '`path`': reason".
    static func wrapping<Value>(
        _ verb: String, _ path: String, _ body: () throws -> Value
    ) throws(FileError) -> Value {
        do {
            return try body()
        } catch {
            throw FileError("cannot \(verb) '\(path)': \(error)")
        }
    }
}
