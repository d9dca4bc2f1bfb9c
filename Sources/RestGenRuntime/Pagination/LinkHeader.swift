/// The URLs of a `Link` header, by their relation.
struct LinkHeader {
    private var targets: [String: String] = [:]

    init(_ text: String) {
        var rest = Array(text.utf8)[...]
        while let open = rest.firstIndex(of: UInt8(ascii: "<")),
            let close = rest[open...].firstIndex(of: UInt8(ascii: ">"))
        {
            let target = String(decoding: rest[open..<close].dropFirst(), as: UTF8.self)
            var isQuoted = false
            var isEscaped = false
            let parameters = rest[close...].dropFirst().prefix { byte in
                if byte == UInt8(ascii: "\"") && !isEscaped { isQuoted.toggle() }
                isEscaped = byte == UInt8(ascii: "\\") && !isEscaped
                return isQuoted || byte != UInt8(ascii: ",")
            }
            rest = rest[parameters.endIndex...]
            for relation in HeaderParameters(bytes: parameters)["rel"]?.lowercased().split(separator: " ") ?? [] {
                if targets[String(relation)] == nil { targets[String(relation)] = target }
            }
        }
    }

    subscript(relation: String) -> String? { targets[relation] }
}
