/// The URLs of a `Link` header, by their relation.
struct LinkHeader {
    private var targets: [String: String] = [:]

    init(_ text: String) {
        var rest = text[...]
        while let open = rest.firstIndex(of: "<"), let close = rest[open...].firstIndex(of: ">") {
            let target = String(rest[open..<close].dropFirst())
            var isQuoted = false
            var isEscaped = false
            let parameters = rest[close...].dropFirst().prefix { character in
                if character == "\"" && !isEscaped { isQuoted.toggle() }
                isEscaped = character == "\\" && !isEscaped
                return isQuoted || character != ","
            }
            rest = rest[parameters.endIndex...]
            for relation in HeaderParameters(String(parameters))["rel"]?.lowercased().split(separator: " ") ?? [] {
                if targets[String(relation)] == nil { targets[String(relation)] = target }
            }
        }
    }

    subscript(relation: String) -> String? { targets[relation] }
}
