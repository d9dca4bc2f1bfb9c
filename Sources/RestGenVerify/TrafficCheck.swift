import Foundation
import RestGenRuntime
import RestGenSchema

extension Report {
    /// Checks the replies of a recording. Without a base URL, it takes the host that has most requests for the schema's routes.
    package init(checking traffic: HARFile, against api: API, baseURL: URL?, formats: Verifier.Formats) {
        self.init()
        let reader = ReplyReader(api)
        let base = baseURL.flatMap { HARFile.split($0.absoluteString) }
        let prefix = (base?.path ?? reader.blueprint.basePath).split(separator: "/")
        // A literal segment wins over a placeholder.
        let routes = api.allRoutes.map { (route: $0, segments: $0.path.description.split(separator: "/")) }
            .sorted { $0.route.placeholders.count < $1.route.placeholders.count }
        let byLength = Dictionary(grouping: routes) { $0.segments.count }
        func route(of entry: HARFile.Entry) -> Route? {
            let whole = entry.path.split(separator: "/")
            guard whole.starts(with: prefix) else { return nil }
            let given = whole.dropFirst(prefix.count)
            let isStream = entry.contentType.contains("stream") && !entry.contentType.contains("octet")
            return byLength[given.count]?.first { route, segments in
                let numbers = route.placeholders.filter { [.scalar(.int), .scalar(.int64)].contains($0.shape) }.map {
                    "{\($0.name)}"[...]
                }
                return api.sentMethod(of: route).rawValue == entry.method
                    && (route.result?.isStream == true) == isStream
                    && zip(given, segments).allSatisfy { numbers.contains($1) ? Int64($0) != nil : Self.fits($0, $1) }
            }?.route
        }
        let matched = traffic.entries.compactMap { entry in route(of: entry).map { (entry: entry, route: $0) } }
        // The pages of a web app often have the paths of its API.
        let origin =
            base?.origin ?? HARFile.busiestOrigin(of: matched.map(\.entry).filter { !$0.contentType.contains("html") })
        var (read, reasons): (Set<String>, [String: String]) = ([], [:])
        for (entry, route) in matched where entry.origin == origin {
            let name = api.fullName(of: route)
            guard (200..<300).contains(entry.status), var body = entry.body ?? (route.result == nil ? [] : nil) else {
                reasons[name] =
                    (200..<300).contains(entry.status)
                    ? "its reply was saved without a body" : "it was answered with \(entry.status)"
                continue
            }
            read.insert(name)
            do {
                let format = route.result == nil ? nil : formats(reader.blueprint.formatKey(of: route.wire))
                body =
                    try format.map { Array(try $0.json(from: Data(body), contentType: entry.contentType, as: .reply)) }
                    ?? body
                reader.read(body, of: route, request: "entry \(entry.number)", into: &self)
            } catch {
                add(
                    .error, "\(name) (entry \(entry.number)): the reply cannot be read: \(error)", at: route.location,
                    kind: name)
            }
        }
        for name in routes.map({ api.fullName(of: $0.route) }).sorted() where !read.contains(name) {
            skip(name, reasons[name] ?? "the recording has no request for it")
        }
        let others = traffic.entries.count - matched.count { $0.entry.origin == origin }
        if others > 0 {
            skip(
                "\(others) of \(traffic.entries.count) entries",
                "they are for another host, or for no route of the schema")
        }
    }

    private static func fits(_ given: Substring, _ template: Substring) -> Bool {
        guard let open = template.firstIndex(of: "{"), let close = template.lastIndex(of: "}") else {
            return given == template
        }
        return given.hasPrefix(template[..<open]) && given.hasSuffix(template[close...].dropFirst())
    }
}
