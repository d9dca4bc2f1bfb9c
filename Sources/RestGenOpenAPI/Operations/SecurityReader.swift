import RestGenSchema

/// Turns security requirements into `auth`.
struct SecurityReader {
    private let context: ImportContext
    private let schemes: Node?
    /// If no operation asks for credentials, the client is left to send those that it is given.
    private let isUsed: Bool

    init(context: ImportContext, operations: [DocumentOperation]) {
        self.context = context
        schemes = context.root["components"]?["securitySchemes"] ?? context.root["securityDefinitions"]
        isUsed = operations.contains { operation in
            (operation.node["security"] ?? context.root["security"])?.items?.contains { $0.entries?.isEmpty == false }
                ?? false
        }
    }

    /// The client's credential meets one scheme of each choice, so keys that are needed beside it become parameters.
    func apply(to plan: inout RoutePlan) {
        let written = (plan.operation.node["security"] ?? context.root["security"])?.items
        let choices = (written ?? []).compactMap(\.entries)
        let usable = choices.map { $0.compactMap(scheme) }.filter { !$0.isEmpty }
        guard !usable.isEmpty else {
            let isOpen = choices.allSatisfy(\.isEmpty) && (isUsed || plan.operation.node["security"] != nil)
            plan.settings.need = isOpen ? RouteSettings.Need.none : nil
            return
        }
        let isOptional = choices.contains(where: \.isEmpty)
        plan.settings.need = isOptional ? .optional : .required
        var (mains, extras) = ([Node](), [[Node]]())
        for var choice in usable {
            mains.append(choice.remove(at: choice.firstIndex { $0.text != nil } ?? 0))
            extras.append(choice)
        }
        // A key that names no place takes the first, so one that is enough by itself leads and a cookie comes last.
        let ranked = mains.indices.sorted {
            (extras[$0].count, Self.rank(of: mains[$0]), $0) < (extras[$1].count, Self.rank(of: mains[$1]), $1)
        }
        var seen: Set<String> = []
        let schemes = ranked.map { mains[$0] }.filter { seen.insert($0.contentKey).inserted }
        plan.settings.scheme = schemes.count == 1 ? schemes[0] : .list(schemes, at: schemes[0].location)
        seen = []
        for extra in extras.joined() where seen.insert(extra.contentKey).inserted {
            let isNeeded = !isOptional && extras.allSatisfy { $0.contains { $0.contentKey == extra.contentKey } }
            let at = extra.location
            let secret = Node.typed(isNeeded ? "string" : "string?", [("secret", .plain("true", at: at))], at: at)
            if let name = extra["query"]?.text, !plan.credentialNames(in: "query").contains(name) {
                plan.query.append((name, secret))
            } else if let name = extra["cookie"]?.text {
                plan.cookies.append((name, secret))
            } else if let name = extra["header"]?.text {
                plan.settings.headers.append((name, secret))
            }
        }
    }

    private static func rank(of scheme: Node) -> Int { scheme.text == "bearer" ? 0 : scheme["cookie"] == nil ? 1 : 2 }

    private func scheme(_ use: Node.Entry) -> Node? {
        guard let node = schemes?[use.key].flatMap(context.resolve) else {
            context.warn(
                kind: "unknown security scheme", "the security scheme '\(use.key.printable)' is not defined",
                at: use.location)
            return nil
        }
        let at = node.location
        func header(_ name: String, prefix: String?) -> Node {
            .map([("header", .text(name, at: at)), ("prefix", prefix.map { .text($0, at: at) })], at: at)
        }
        let word = node["scheme"]?.text ?? ""
        switch (node["type"]?.text?.lowercased(), node["in"]?.text?.lowercased(), node["name"]?.text) {
        case ("basic", _, _): return .plain("basic", at: at)
        case ("oauth2", _, _), ("openidconnect", _, _): return .plain("bearer", at: at)
        case ("http", _, _) where ["basic", "bearer"].contains(word.lowercased()):
            return .plain(word.lowercased(), at: at)
        case ("http", _, _) where !word.isEmpty && word.lowercased() != "digest":
            return header("Authorization", prefix: word + " ")
        case ("apikey", "header", let name?):
            return context.isHeaderName(name, at: node["name"]?.location ?? at) ? header(name, prefix: nil) : nil
        case ("apikey", "cookie", let name?) where Parameter.isCookieName(name):
            return .map([("cookie", .text(name, at: at))], at: at)
        case ("apikey", "query", let name?) where !name.isEmpty: return .map([("query", .text(name, at: at))], at: at)
        default:
            context.warn(
                kind: "security scheme",
                "'auth' has no kind for '\(use.key.printable)'; supply it through the transport",
                at: at)
            return nil
        }
    }
}
