import RestGenJSON
import RestGenSchema

/// Everything about one route, before what it shares with its neighbours is taken out.
struct RoutePlan {
    let operation: DocumentOperation
    var name: String
    /// Nil where an action's own address is right.
    var route: String?
    var params: [(String, Node?)] = []
    var query: [(String, Node?)] = []
    var cookies: [(String, Node?)] = []
    var body: Node?
    var parts: [(String, Node?)] = []
    var replyHeaders: [(String, Node?)] = []
    var returns: Node?
    var streamFlag: String?
    var settings = RouteSettings()
    /// Keys that only a resource's routes need.
    var overrides: [(String, Node?)] = []
    /// The keys that say which of its bodies are XML.
    var xml: [(String, Node?)] = []
    var status: String?
    @RESTBox var pages: RoutePages?

    /// The names under which the client's credential can travel in a `header`, a `query` or a `cookie`.
    func credentialNames(in place: String) -> [String] {
        (settings.scheme.map { $0.items ?? [$0] } ?? []).compactMap { scheme in
            scheme.text != nil && place == "header" ? "Authorization" : scheme[place]?.text
        }
    }

    /// Nil if there is nothing to say, as of an action that the conventions describe.
    func node(under inherited: RouteSettings) -> Node? {
        let at = operation.location
        let keys: [(String, Node?)] =
            [
                ("doc", doc.map { .text($0, at: at) }),
                ("deprecated", operation.node["deprecated"]?.flag == true ? .plain("true", at: at) : nil),
                ("params", .section(params, at: at)), ("query", .section(query, at: at)),
                ("cookies", .section(cookies, at: at)), ("body", body),
                ("parts", .section(parts, at: at)), ("replyHeaders", .section(replyHeaders, at: at)),
                ("returns", returns), ("streamFlag", streamFlag.map { .text($0, at: at) }),
                ("baseURL", operation.baseURL.map { .text($0, at: at) }),
                ("status", status.map { .plain($0, at: at) }),
            ] + (pages?.keys(over: overrides) ?? overrides) + settings.keys(under: inherited, at: at) + xml
        let address: Node? = route.map { .text(operation.address.marking($0), at: at) }
        return keys.allSatisfy { $0.1 == nil } ? address : .map([("route", address)] + keys, at: at)
    }

    private var doc: String? {
        var parts = ["summary", "description"].compactMap { operation.node[$0]?.prose }
        if parts.count == 2, parts[1].hasPrefix(parts[0]) { parts.removeFirst() }
        // Routes at one address are taken for a slip unless something tells them apart.
        if operation.hasTwin || operation.address.written.utf8.contains(0x23) {
            parts.append("`\(operation.address.written)`")
        }

        return parts.isEmpty ? nil : parts.joined(separator: "\n\n")
    }
}
