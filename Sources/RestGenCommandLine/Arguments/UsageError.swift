import RestGenSchema

/// A mistake on the command line itself, as opposed to one in a file.
package struct UsageError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) {
        self.description = description
    }

    package static func unknown(_ kind: String, _ name: String, among known: [String]) -> UsageError {
        let hint = Spelling.nearest(to: name, among: known).map { "; did you mean '\($0)'?" } ?? ""
        return UsageError("unknown \(kind) '\(name)'\(hint)")
    }
}
