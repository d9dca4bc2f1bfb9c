/// Why a document cannot be read, or a value written. It quotes no text of either.
struct XMLFault: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }

    init(malformedAt line: Int) { description = "the XML is malformed or cut short at line \(line)" }
}
