import RestGenJSON

/// Narrows the routes down to those whose literal segments agree with a path, however many others there are.
struct RouteTree: Sendable {
    struct Entry: Sendable {
        /// An index into the blueprint's routes.
        let route: Int
        let method: String
        let segments: [SegmentPattern]
        let spans: [String: SegmentSpan]

        var isOpen: Bool { segments.contains(where: \.isOpen) }
        var ranks: [Int] { segments.map(\.rank) }

        /// The values of the placeholders; nil if the path does not fit.
        func values(in path: [String]) -> [String: String]? {
            var (path, values) = (path, [String: String]())
            if path.count > segments.count, let open = segments.firstIndex(where: \.isOpen) {
                let taken = open...(open + path.count - segments.count)
                path.replaceSubrange(taken, with: [path[taken].joined(separator: "/")])
            }
            guard path.count == segments.count, zip(segments, path).allSatisfy({ $0.match($1, into: &values) }) else {
                return nil
            }
            for (name, span) in spans {
                let words = span.segments.enumerated().map {
                    values.removeValue(forKey: SegmentPattern.name(name, at: $0)) ?? $1
                }
                values[name] = words.joined(separator: "/")
            }
            return values
        }

        /// The more literal path comes first, and then the earlier route.
        func precedes(_ other: Entry) -> Bool {
            for (own, others) in zip(segments, other.segments) where own.rank != others.rank {
                return own.rank > others.rank
            }
            return route < other.route
        }
    }

    /// The numbers are positions in `nodes`.
    private struct Node {
        var literals: [String: Int] = [:]
        /// Where every segment with a placeholder leads.
        var pattern: Int?
        var entries: [Entry] = []
    }

    private var nodes: [Node] = [Node()]
    /// The routes whose paths have no fixed length, the most literal first. They come after all others.
    private let open: [Entry]

    init(_ entries: [Entry]) {
        func weight(_ entry: Entry) -> Int { entry.ranks.reduce(0) { $0 + min($1, 1000) } }
        open = entries.filter(\.isOpen).sorted { (weight($1), $0.route) < (weight($0), $1.route) }
        for entry in entries where !entry.isOpen {
            let node = entry.segments.reduce(0) { child(of: $0, for: $1.literal) }
            nodes[node].entries.append(entry)
        }
        for node in nodes.indices { nodes[node].entries.sort { $0.precedes($1) } }
    }

    /// In their order of precedence.
    func candidates(for segments: [String]) -> [Entry] { candidates(for: segments, from: 0, at: 0) + open }

    private func candidates(for segments: [String], from start: Int, at first: Int) -> [Entry] {
        var node = first
        for position in start..<segments.count {
            let (literal, pattern) = (nodes[node].literals[segments[position]], nodes[node].pattern)
            if let literal, let pattern {
                return [literal, pattern].flatMap { candidates(for: segments, from: position + 1, at: $0) }
                    .sorted { $0.precedes($1) }
            }
            guard let next = literal ?? pattern else { return [] }
            node = next
        }
        return nodes[node].entries
    }

    private mutating func child(of node: Int, for literal: String?) -> Int {
        if let known = literal.map({ nodes[node].literals[$0] }) ?? nodes[node].pattern { return known }
        if let literal { nodes[node].literals[literal] = nodes.count } else { nodes[node].pattern = nodes.count }
        nodes.append(Node())
        return nodes.count - 1
    }
}
