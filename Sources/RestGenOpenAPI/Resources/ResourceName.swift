import RestGenJSON
import RestGenSchema

/// A key that is the end of the record's own path, as in Google's style: `users/7/memos/3`.
struct ResourceName {
    /// What stands before it in a path.
    let prefix: String
    let span: SegmentSpan

    /// Nil unless the path's placeholder spans such a name, or the property's description says that it is one.
    init?(_ property: Property, at operation: DocumentOperation) {
        let segments = ResourcePath(of: operation).segments
        let described = OperationAddress.shape(of: property.schema["description"]?.text ?? "").replacing(
            "*", with: "{}")
        let starts = segments.indices.dropLast().filter { segments[$0] != "{}" }
        let version = segments.lastIndex { OperationNamer.isPrefix($0[...]) }
        let start: Int? =
            operation.address.nameLength.map { segments.count - $0 }
            ?? starts.first { described.contains(segments[$0...].joined(separator: "/")) }
            ?? (described.lowercased().contains("resource name") ? version.map { $0 + 1 } : nil)
        guard let start, starts.contains(start), !segments[..<start].contains(where: { $0.contains("{") }) else {
            return nil
        }
        prefix = segments[..<start].map { "/" + $0 }.joined()
        span = SegmentSpan(segments[start...].map { $0 == "{}" ? "*" : $0 }.joined(separator: "/"))
        guard span.isValid else { return nil }
    }

    /// What every such name matches, so that the mock makes up names that a path can take.
    var pattern: String { "^" + span.description.replacing(".", with: "\\.").replacing("*", with: "[^/]+") + "$" }

    /// The operation with `{parent=users/*}` written out as `users/{user}`, so that its path compares with others.
    static func expanding(_ operation: DocumentOperation) -> DocumentOperation {
        let address = operation.address
        guard !address.spans.isEmpty, address.query.isEmpty,
            address.spans.values.allSatisfy({ !$0.segments.contains("**") })
        else { return operation }
        var (path, length) = (address.path, Int?.none)
        for (name, parameter) in address.placeholders {
            guard let words = address.spans[parameter]?.segments else { continue }
            let written = zip(["id"] + words, words).map { $1 == "*" ? "{\(Inflector.singular($0))}" : $1 }
            if path.hasSuffix("{\(name)}") { length = words.count }
            path = path.replacing("{\(name)}", with: written.joined(separator: "/"))
        }
        var expanded = operation
        expanded.parameters.removeAll { $0.place == "path" && address.spans[$0.name] != nil }
        expanded.address = OperationAddress(path, declared: [])
        expanded.address.nameLength = length
        return expanded
    }
}
