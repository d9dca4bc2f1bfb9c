import RestGenJSON

/// A URL path with placeholders. It starts with a literal `/`, and no placeholder is repeated.
package struct PathTemplate: Hashable, Sendable, CustomStringConvertible {
    package enum Part: Hashable, Sendable {
        /// Text with its slashes, ready for a URL: anything else has been percent-encoded.
        case literal(String)
        case placeholder(String)
    }

    /// Two literals are never adjacent.
    package private(set) var parts: [Part] = []
    /// The placeholders that stand for several segments.
    package private(set) var spans: [String: SegmentSpan]

    package init(_ parts: [Part], spans: [String: SegmentSpan] = [:]) {
        self.spans = spans
        for part in parts { append(part) }
    }

    package mutating func append(_ part: Part) {
        if case .literal(let text) = part, case .literal(let before)? = parts.last {
            parts[parts.count - 1] = .literal(before + text)
        } else if part != .literal("") {
            parts.append(part)
        }
    }

    /// Adds the placeholder that has `text` between its braces.
    package mutating func append(placeholder text: String) {
        let (name, span) = SegmentSpan.read(placeholder: text)
        append(.placeholder(name))
        spans[name] = span
    }

    package var placeholders: [String] {
        parts.compactMap { if case .placeholder(let name) = $0 { name } else { nil } }
    }

    /// The parts with nameless placeholders, since `/a/{x}` and `/a/{y}` match the same requests.
    package var outline: [Part] {
        parts.map { if case .placeholder(let name) = $0 { .placeholder(spans[name]?.description ?? "") } else { $0 } }
    }

    /// The path with each placeholder in braces.
    package var description: String {
        parts.map { part in
            switch part {
            case .literal(let text): text
            case .placeholder(let name): "{\(spans[name]?.placeholder(named: name) ?? name)}"
            }
        }.joined()
    }
}
