import RestGenBlueprint
import RestGenRuntime

/// Finds the route of a method and a path.
struct Router: Sendable {
    struct Match: Sendable {
        /// An index into the blueprint's routes.
        let route: Int
        let values: [String: String]
        /// The base path, if the request had it.
        let prefix: String
    }

    private struct Entry {
        let route: Int
        let method: String
        let segments: [SegmentPattern]
    }

    /// By the first segment, or nil where that is no literal; the most literal path first.
    private let entries: [String?: [Entry]]
    private let basePath: String
    private let base: [String]

    init(_ blueprint: Blueprint) {
        let all = blueprint.routes.enumerated().map {
            Entry(route: $0, method: $1.method, segments: SegmentPattern.segments(of: $1.path))
        }
        entries = Dictionary(grouping: all) { $0.segments.first?.literal }.mapValues { group in
            group.sorted { $1.segments.lazy.map(\.rank).lexicographicallyPrecedes($0.segments.lazy.map(\.rank)) }
        }
        basePath = blueprint.basePath
        base = URLText.segments(of: blueprint.basePath)
    }

    /// Whether two paths are spellings of one.
    func isSame(_ one: String, _ other: String) -> Bool {
        !Set(spellings(of: one).map(\.segments)).isDisjoint(with: spellings(of: other).map(\.segments))
    }

    /// Every spelling of a path that may name a route: without the base path, as it is, and with Rails' suffix.
    private func spellings(of path: String) -> [(segments: [String], prefix: String)] {
        let whole = URLText.segments(of: path)
        let plain =
            (!base.isEmpty && whole.starts(with: base) ? [(Array(whole.dropFirst(base.count)), basePath)] : []) + [
                (whole, "")
            ]
        return plain
            + plain.compactMap { segments, prefix in
                segments.last.map { (segments.dropLast() + [$0 + ".json"], prefix) }
            }
    }

    /// Throws a 404 if no route has the path, and a 405 if none has it with this method.
    func match(_ method: RESTMethod, _ path: String) throws(Refusal) -> Match {
        var allowed: Set<String> = []
        for (segments, prefix) in spellings(of: path) {
            var get: (match: Match, ranks: [Int])?
            for key in segments.isEmpty ? [nil] : [segments.first, nil] {
                for entry in entries[key] ?? [] where entry.segments.count == segments.count {
                    var values: [String: String] = [:]
                    guard zip(entry.segments, segments).allSatisfy({ $0.match($1, into: &values) }) else { continue }
                    let match = Match(route: entry.route, values: values, prefix: prefix)
                    if entry.method == method.rawValue {
                        // A HEAD route with a placeholder does not hide a more literal GET route.
                        if method == .head, let get, get.ranks != entry.segments.map(\.rank) { return get.match }
                        return match
                    }
                    if entry.method == "GET" { get = get ?? (match, entry.segments.map(\.rank)) }
                    allowed.insert(entry.method)
                }
            }
            if method == .head, let get { return get.match }
            if !allowed.isEmpty { break }
        }
        guard !allowed.isEmpty else { throw Refusal(status: 404, message: "no route has the path \(path)") }
        let list = allowed.union(allowed.contains("GET") ? ["HEAD", "OPTIONS"] : ["OPTIONS"]).sorted().joined(
            separator: ", ")
        throw Refusal(
            status: method == .options ? 204 : 405, message: "\(path) takes \(list), not \(method)",
            headers: ["Allow": list])
    }
}
