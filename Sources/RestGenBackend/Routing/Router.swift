import RestGenRuntime
import RestGenWire

/// Finds the route of a method and a path.
struct Router: Sendable {
    struct Match: Sendable {
        /// An index into the blueprint's routes.
        let route: Int
        let values: [String: String]
        /// The base path, if the request had it.
        let prefix: String
    }

    private static let spellingCount: Int = 4

    private let tree: RouteTree
    private let basePath: String
    private let base: [String]

    init(_ blueprint: Blueprint) {
        tree = RouteTree(
            blueprint.routes.enumerated().map {
                RouteTree.Entry(
                    route: $0, method: $1.method, segments: SegmentPattern.segments(of: $1.path), spans: $1.path.spans)
            })
        basePath = blueprint.basePath
        base = PercentEncoding.segments(of: blueprint.basePath)
    }

    /// Whether two paths are spellings of one.
    func isSame(_ one: String, _ other: String) -> Bool {
        func all(_ path: String) -> [[String]] {
            let whole = PercentEncoding.segments(of: path)
            return (0..<Self.spellingCount).compactMap { spelling($0, of: whole)?.segments }
        }
        return !Set(all(one)).isDisjoint(with: all(other))
    }

    /// The spellings of a path that may name a route: without the base path, as it is, and both with Rails' suffix.
    private func spelling(_ number: Int, of whole: [String]) -> (segments: [String], prefix: String)? {
        var (segments, prefix) = (whole, "")
        if number.isMultiple(of: 2) {
            guard !base.isEmpty, whole.starts(with: base) else { return nil }
            (segments, prefix) = (Array(whole.dropFirst(base.count)), basePath)
        }
        guard number >= 2 else { return (segments, prefix) }
        return segments.last.map { (segments.dropLast() + [$0 + ".json"], prefix) }
    }

    /// Throws a 404 if no route has the path, and a 405 if none has it with this method.
    ///
    /// - Parameter only: The one route to take, of several that have this method and path.
    func match(_ method: RESTMethod, _ path: String, only: Int? = nil) throws(Refusal) -> Match {
        let whole = PercentEncoding.segments(of: path)
        var allowed: Set<String> = []
        for number in 0..<Self.spellingCount where allowed.isEmpty {
            guard let (segments, prefix) = spelling(number, of: whole) else { continue }
            let candidates = tree.candidates(for: segments)
            func first(of method: String) -> (entry: RouteTree.Entry, match: Match)? {
                for entry in candidates where entry.method == method && entry.route == only ?? entry.route {
                    guard let values = entry.values(in: segments) else { continue }
                    return (entry, Match(route: entry.route, values: values, prefix: prefix))
                }
                return nil
            }
            let exact = first(of: method.rawValue)
            // A HEAD route with a placeholder does not hide a more literal GET route.
            if method == .head, let get = first(of: "GET"),
                exact.map({ $0.entry.ranks.lexicographicallyPrecedes(get.entry.ranks) }) ?? true
            {
                return get.match
            }
            if let exact { return exact.match }
            allowed = Set(candidates.filter { $0.values(in: segments) != nil }.map(\.method))
        }
        guard !allowed.isEmpty else { throw Refusal(status: 404, message: "no route has the path \(path)") }
        let list = allowed.union(allowed.contains("GET") ? ["HEAD", "OPTIONS"] : ["OPTIONS"]).sorted().joined(
            separator: ", ")
        throw Refusal(
            status: method == .options ? 204 : 405, message: "\(path) takes \(list), not \(method)",
            headers: ["Allow": list])
    }
}
