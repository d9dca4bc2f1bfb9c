/// A URL path with placeholders. It starts with a literal `/`, and no placeholder is repeated.
package struct PathTemplate: Hashable, Sendable, CustomStringConvertible {
    package enum Part: Hashable, Sendable {
        /// Text with its slashes, ready for a URL: anything else has been percent-encoded.
        case literal(String)
        case placeholder(String)
    }

    /// Two literals are never adjacent.
    package private(set) var parts: [Part] = []

    package init(_ parts: [Part]) {
        for part in parts { append(part) }
    }

    package mutating func append(_ part: Part) {
        if case .literal(let text) = part, case .literal(let before)? = parts.last {
            parts[parts.count - 1] = .literal(before + text)
        } else if part != .literal("") {
            parts.append(part)
        }
    }

    package var placeholders: [String] {
        parts.compactMap { if case .placeholder(let name) = $0 { name } else { nil } }
    }

    /// The parts with nameless placeholders, since `/a/{x}` and `/a/{y}` match the same requests.
    package var outline: [Part] { parts.map { if case .literal = $0 { $0 } else { .placeholder("") } } }

    /// The path with each placeholder as `{name}`.
    package var description: String {
        parts.map { part in
            switch part {
            case .literal(let text): text
            case .placeholder(let name): "{\(name)}"
            }
        }.joined()
    }
}
