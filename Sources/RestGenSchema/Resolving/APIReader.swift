#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Reads the keys of `api` that are not conventions.
struct APIReader {
    let context: Context

    func read(_ form: Form) {
        let reporter = context.reporter
        if let name = reporter.name(form["name"]) { context.api.name = name }
        context.api.location = form["name"]?.location ?? form.location
        context.api.doc = reporter.text(form["doc"])
        context.api.baseURL = baseURL(form["baseURL"])
        context.api.prefix = reporter.text(form["prefix"]) ?? ""
        context.api.timeZone = reporter.text(form["timeZone"], "a time zone")
        if let node = form["timeZone"], let name = node.text, !name.contains("/"), !name.hasPrefix("GMT"), name != "UTC"
        {
            reporter.expected("a time zone such as Europe/Paris", found: node)
        }
        context.api.access = reporter.choice(form["access"], "access level") ?? .public
        for (name, node) in reporter.names(form["methods"], "a method's name") {
            if !Route.Header.isName(name) { reporter.expected("a method's name, such as PURGE", found: node) }
            context.methods.append(Route.Method(named: name))
        }
        context.api.imports = reporter.names(form["imports"], "a module's name").compactMap {
            reporter.dottedName($0.node, "a module's name")
        }
    }

    func baseURL(_ node: Node?) -> String? {
        guard let node, let text = context.reporter.text(node, "a URL") else { return nil }
        guard let url = URLComponents(string: text, encodingInvalidCharacters: false),
            ["http", "https"].contains(url.scheme?.lowercased()), url.host?.isEmpty == false,
            (1...65535).contains(url.port ?? 1)
        else {
            context.reporter.expected("an http or https URL such as https://example.com/v1", found: node)
            return nil
        }
        if url.query != nil || url.fragment != nil || url.user != nil {
            context.reporter.error("'baseURL' cannot hold a query, a fragment or credentials", at: node.location)
        }
        return text
    }
}
