/// Narrows the routes down to those whose literal segments agree with a path, however many others there are.
struct RouteTree: Sendable {
    struct Entry: Sendable {
        /// An index into the blueprint's routes.
        let route: Int
        let method: String
        let segments: [SegmentPattern]

        var ranks: [Int] { segments.map(\.rank) }

        /// The values of the placeholders; nil if the path does not fit.
        func values(in path: [String]) -> [String: String]? {
            var values: [String: String] = [:]
            return zip(segments, path).allSatisfy { $0.match($1, into: &values) } ? values : nil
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

    init(_ entries: [Entry]) {
        for entry in entries {
            let node = entry.segments.reduce(0) { child(of: $0, for: $1.literal) }
            nodes[node].entries.append(entry)
        }
        for node in nodes.indices { nodes[node].entries.sort { $0.precedes($1) } }
    }

    /// In their order of precedence.
    func candidates(for segments: [String]) -> [Entry] { candidates(for: segments, from: 0, at: 0) }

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
