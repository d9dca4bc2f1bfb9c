import Foundation

/// Edits that work on a URL's escaped text, so that what a server wrote is never escaped a second time.
extension URL {
    /// Resolves a `Location` or a link. Foundation would escape `%3D` again if the text also held a `[` or a space.
    func resolving(_ reference: String) -> URL? {
        var rest = reference.trimmingCharacters(in: .whitespaces).prefix { $0 != "#" }
        var authority: Substring = ""
        if let slashes = rest.range(of: "//"), !rest[..<slashes.lowerBound].contains(where: { "/?".contains($0) }) {
            let end = rest[slashes.upperBound...].firstIndex { "/?".contains($0) } ?? rest.endIndex
            authority = rest[..<end]
            rest = rest[end...]
        }
        return URL(string: authority + PercentEncoding.complete(String(rest)), relativeTo: self)?.absoluteURL
    }

    func hasSameOrigin(as other: URL) -> Bool { isHTTP && origin == other.origin }

    /// The same path and query at the origin of `own`. A proxy may add or strip a prefix, so where one path ends in
    /// the other, that of `own` is kept.
    func moved(toOriginOf own: URL) -> URL? {
        guard !hasSameOrigin(as: own) else { return self }
        guard isHTTP, let parts = URLComponents(url: self, resolvingAgainstBaseURL: true) else { return nil }
        let (theirs, ours) = (path.split(separator: "/").reversed(), own.path.split(separator: "/").reversed())
        return own.edited {
            if !theirs.starts(with: ours), !ours.starts(with: theirs) {
                $0.percentEncodedPath = parts.percentEncodedPath
            }
            $0.percentEncodedQuery = parts.percentEncodedQuery
        }
    }

    /// The scheme, host and port.
    var origin: String {
        let scheme = scheme?.lowercased() ?? ""
        return "\(scheme)://\(host?.lowercased() ?? ""):\(port ?? (scheme == "https" ? 443 : 80))"
    }

    /// Whether a request can go here. A port too large for `Int` reads as no port, so its text is checked.
    var isHTTP: Bool {
        guard ["http", "https"].contains(scheme?.lowercased() ?? ""), host?.isEmpty == false else { return false }
        let authority = absoluteString.drop { $0 != "/" }.dropFirst(2).prefix { !"/?#".contains($0) }
        let address: [Character] = authority.reversed().prefix { $0 != "]" && $0 != "@" }
        guard address.contains(":") else { return true }
        let digits = String(address.prefix { $0 != ":" }.reversed())
        return digits.isEmpty || (UInt16(digits) ?? 0) > 0
    }

    var withoutQueryOrUser: String {
        edited {
            $0.percentEncodedQuery = nil
            $0.user = nil
            $0.password = nil
        }.absoluteString
    }

    var parameterNames: [String] { queryPairs.compactMap(Self.name) }

    /// Adds each parameter of `other` that it lacks. `tag[]` and `tag[0]` are one parameter.
    func keepingQuery(of other: URL, except skipped: String?) -> URL {
        func stem(_ name: String?) -> String? { name?.filter { !$0.isNumber }.replacingOccurrences(of: "[]", with: "") }
        let names = Set(parameterNames + [skipped])
        let lists = Set(parameterNames.filter { $0.hasSuffix("]") }.map(stem))
        let missing = other.queryPairs.filter {
            !names.contains(Self.name(of: $0)) && !lists.contains(stem(Self.name(of: $0)))
        }
        return missing.isEmpty
            ? self : edited { $0.percentEncodedQuery = (queryPairs + missing).joined(separator: "&") }
    }

    func parameter(_ name: String) -> String? {
        let pair = queryPairs.last { Self.name(of: $0) == name }
        return pair.flatMap { $0.drop { $0 != "=" }.dropFirst().removingPercentEncoding }
    }

    /// Replaces a query parameter; nil removes it.
    func setting(parameter name: String, to value: String?) -> URL {
        var pairs = queryPairs.filter { Self.name(of: $0) != name }
        if let value { pairs.append(PercentEncoding.escape(name) + "=" + PercentEncoding.escape(value)) }
        return edited { $0.percentEncodedQuery = pairs.isEmpty ? nil : pairs.joined(separator: "&") }
    }

    func hiding(parameters names: Set<String>) -> String {
        var url = edited {
            $0.user = nil
            $0.password = nil
        }
        for name in names.sorted() where parameter(name) != nil { url = url.setting(parameter: name, to: "hidden") }
        return url.absoluteString
    }

    private var queryPairs: [String] {
        let query = URLComponents(url: self, resolvingAgainstBaseURL: true)?.percentEncodedQuery ?? ""
        return PercentEncoding.complete(query).split(separator: "&").map { String($0) }
    }

    private static func name(of pair: String) -> String? {
        pair.prefix { $0 != "=" }.removingPercentEncoding
    }

    private func edited(_ edit: (inout URLComponents) -> Void) -> URL {
        guard var components = URLComponents(url: self, resolvingAgainstBaseURL: true) else { return self }
        edit(&components)
        return components.url ?? self
    }
}
