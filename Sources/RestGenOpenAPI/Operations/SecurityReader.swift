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

    /// A client has one credential, so keys that are needed beside it become parameters.
    func apply(to plan: inout RoutePlan) {
        let written = (plan.operation.node["security"] ?? context.root["security"])?.items
        let choices = (written ?? []).compactMap(\.entries)
        let usable = choices.map { $0.compactMap(scheme) }.filter { !$0.isEmpty }
        let single = usable.filter { $0.count == 1 && $0[0]["header"]?.text != "Cookie" }
        let preferred = single.first { $0[0].text == "bearer" } ?? single.first
        guard var choice = preferred ?? usable.first else {
            let isOpen = choices.allSatisfy(\.isEmpty) && (isUsed || plan.operation.node["security"] != nil)
            plan.settings.need = isOpen ? RouteSettings.Need.none : nil
            return
        }
        let isOptional = choices.contains(where: \.isEmpty)
        plan.settings.scheme = choice.remove(at: choice.firstIndex { $0.text != nil } ?? 0)
        plan.settings.need = isOptional ? .optional : .required
        let type = isOptional ? "string?" : "string"
        for extra in choice {
            let at = extra.location
            let secret = Node.typed(type, [("secret", .plain("true", at: at))], at: at)
            if let name = extra["query"]?.text {
                plan.query.append((name, secret))
            } else if let name = extra["header"]?.text, name != plan.settings.scheme?["header"]?.text {
                plan.settings.headers.append((name, secret))
            }
        }
    }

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
        switch (node["type"]?.text?.lowercased(), node["in"]?.text, node["name"]?.text) {
        case ("basic", _, _): return .plain("basic", at: at)
        case ("oauth2", _, _), ("openidconnect", _, _): return .plain("bearer", at: at)
        case ("http", _, _) where ["basic", "bearer"].contains(word.lowercased()):
            return .plain(word.lowercased(), at: at)
        case ("http", _, _) where !word.isEmpty && word.lowercased() != "digest":
            return header("Authorization", prefix: word + " ")
        case ("apikey", "header", let name?):
            return context.isHeaderName(name, at: node["name"]?.location ?? at) ? header(name, prefix: nil) : nil
        case ("apikey", "cookie", let name?): return header("Cookie", prefix: name + "=")
        case ("apikey", "query", let name?): return .map([("query", .text(name, at: at))], at: at)
        default:
            context.warn(
                kind: "security scheme",
                "'auth' has no kind for '\(use.key.printable)'; supply it through the transport",
                at: at)
            return nil
        }
    }
}
