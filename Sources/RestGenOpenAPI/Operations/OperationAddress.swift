import RestGenJSON
import RestGenSchema

/// A key of `paths`, as a route's path. Real documents put queries and fragments there, to tell operations apart.
struct OperationAddress {
    let written: String
    var path: String = ""
    /// Each placeholder of `path`, with the name of the parameter that describes it.
    var placeholders: [(name: String, parameter: String)] = []
    /// The pairs after a `?`. A value may be a `{placeholder}`.
    var query: [(name: String, value: String)] = []
    /// The parameters whose values are meant to span several segments.
    var spans: [String: SegmentSpan]
    /// How many of the last segments were one placeholder, before it was written out.
    var nameLength: Int?

    /// `declared` has the names of the path parameters, since some documents spell a placeholder `:name`.
    init(_ written: String, declared: Set<String>) {
        self.written = written
        let key = PathKey(written, declared: declared)
        spans = key.spans
        let parts =
            !key.text.hasByte(where: { $0 == 0x23 || $0 == 0x3F })
            ? [key.text[...]]
            : key.text.prefix { $0 != "#" }.split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false)
        for pair in parts.dropFirst().flatMap({ $0.split(separator: "&") }) {
            let name = pair.prefix { $0 != "=" }
            let value = String(pair.dropFirst(name.count + 1))
            if !name.isEmpty { query.append((String(name), PercentEncoding.decoded(value.utf8))) }
        }
        let whole = parts.first ?? ""
        for segment in whole.dropFirst(whole.hasPrefix("/") ? 1 : 0)
            .split(separator: "/", omittingEmptySubsequences: false)
        {
            path += "/"
            if segment.first != ":" {
                append(segment)
            } else if declared.contains(String(segment.dropFirst())) {
                append("{\(segment.dropFirst())}")
            } else {
                append("%3A" + segment.dropFirst())
            }
        }
        // A space would end the path of a route.
        path = Self.replacingSpaces(in: path, with: "%20")
    }

    /// `route` with the marks of the placeholders that span several segments. They may have other names there.
    func marking(_ route: String) -> String {
        guard !spans.isEmpty else { return route }
        var pieces = route.split(omittingEmptySubsequences: false) { $0 == "{" || $0 == "}" }.map(String.init)
        for (position, placeholder) in zip(stride(from: 1, to: pieces.count, by: 2), placeholders) {
            let name = pieces[position]
            pieces[position] = "{\(spans[placeholder.parameter]?.placeholder(named: name) ?? name)}"
        }
        return pieces.joined()
    }

    private mutating func append(_ segment: Substring) {
        var rest = segment
        while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
            let parameter = String(rest[rest.index(after: open)..<close])
            let stem: String = Self.replacingSpaces(in: parameter, with: "_")
            var (name, count) = (stem, 1)
            while placeholders.contains(where: { $0.name == name }) {
                count += 1
                name = stem + String(count)
            }
            placeholders.append((name, parameter))
            path += rest[..<open] + "{\(name)}"
            rest = rest[rest.index(after: close)...]
        }
        path += rest
    }

    private static func replacingSpaces(in text: String, with other: String) -> String {
        text.hasByte { $0 == 0x20 } ? text.replacing(" ", with: other) : text
    }

    /// The path with nameless placeholders, which is all that a server sees of it.
    static func shape(of path: String) -> String {
        var (shape, isInside) = ("", false)
        for scalar in path.unicodeScalars {
            if scalar.value == 0x7D { isInside = false }
            if !isInside { shape.unicodeScalars.append(scalar) }
            if scalar.value == 0x7B { isInside = true }
        }
        return shape
    }
}
