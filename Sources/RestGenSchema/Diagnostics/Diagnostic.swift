/// Something to tell the author of a schema about one place in it.
package struct Diagnostic: Error, Hashable, Sendable, CustomStringConvertible {
    package enum Severity: String, Sendable {
        case error, warning, note
    }

    package var severity: Severity
    package var message: String
    package var location: SourceLocation

    package init(_ severity: Severity, _ message: String, at location: SourceLocation) {
        self.severity = severity
        self.message = message
        self.location = location
    }

    /// The line that compilers print and editors parse, without the source excerpt.
    package var description: String { "\(location): \(severity.rawValue): \(message)" }
}
