import RestGenWire

/// One segment of a route's path, such as `posts`, `{id}` or `{name}.{ext}`.
struct SegmentPattern: Sendable {
    /// The unescaped text before, between and after the placeholders; one more than `names`.
    private var literals: [[UInt8]] = [[]]
    private var names: [String] = []
    /// Whether it stands for one or more segments.
    private(set) var isOpen: Bool = false

    /// The name under which the segment at `position` of a placeholder's span is matched.
    static func name(_ placeholder: String, at position: Int) -> String { "\(placeholder)/\(position)" }

    static func segments(of template: PathTemplate) -> [SegmentPattern] {
        var segments: [SegmentPattern] = []
        for part in template.parts {
            switch part {
            case .placeholder(let name):
                if segments.isEmpty { segments.append(SegmentPattern()) }
                let span = template.spans[name]
                for (position, word) in (span?.segments ?? ["*"]).enumerated() {
                    if position > 0 { segments.append(SegmentPattern()) }
                    let last = segments.count - 1
                    guard word.hasPrefix("*") else {
                        segments[last].literals[segments[last].names.count] += word.utf8
                        continue
                    }
                    segments[last].names.append(span == nil ? name : Self.name(name, at: position))
                    segments[last].literals.append([])
                    if word == "**" { segments[last].isOpen = true }
                }
            case .literal(let text):
                let path = text.utf8.prefix { $0 != UInt8(ascii: "?") }
                for (index, piece) in path.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
                    .enumerated()
                {
                    if index > 0 { segments.append(SegmentPattern()) }
                    guard let last = segments.indices.last else { continue }
                    segments[last].literals[segments[last].names.count] += PercentEncoding.decoded(piece).utf8
                }
            }
        }
        if segments.last?.literal == "" { segments.removeLast() }
        return segments
    }

    /// The segment's text, if it has no placeholder.
    var literal: String? { names.isEmpty ? String(decoding: literals[0], as: UTF8.self) : nil }

    /// A literal segment beats one with some text, which beats a bare placeholder.
    var rank: Int { names.isEmpty ? Int.max : literals.reduce(0) { $0 + $1.count } }

    /// Earlier placeholders take as much as they can, and none is empty.
    func match(_ segment: String, into values: inout [String: String]) -> Bool {
        guard !names.isEmpty else { return segment.utf8.elementsEqual(literals[0]) }
        if names.count == 1, literals[0].isEmpty, literals[1].isEmpty {
            values[names[0]] = segment
            return !segment.isEmpty
        }
        var rest = Array(segment.utf8)[...]
        let (prefix, suffix) = (literals[0], literals[names.count])
        guard rest.count > prefix.count + suffix.count, rest.starts(with: prefix),
            rest.suffix(suffix.count).elementsEqual(suffix)
        else { return false }
        rest = rest.dropFirst(prefix.count).dropLast(suffix.count)
        for index in names.indices.dropFirst().reversed() {
            let separator = literals[index]
            guard
                let start = rest.indices.dropFirst().dropLast(separator.count).last(where: {
                    rest[$0...].starts(with: separator)
                })
            else { return false }
            values[names[index]] = String(decoding: rest[(start + separator.count)...], as: UTF8.self)
            rest = rest[..<start]
        }
        values[names[0]] = String(decoding: rest, as: UTF8.self)
        return true
    }
}
