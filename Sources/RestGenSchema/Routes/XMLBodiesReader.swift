import RestGenJSON

/// Settles which bodies of one route are XML, and names their root elements.
struct XMLBodiesReader {
    let context: Context
    let conventions: Conventions

    /// `node` is the route's own `xml`.
    func apply(_ node: Node?, to route: inout Route) {
        let reporter = context.reporter
        let sendsXML = route.body?.encoding == .xml
        guard sendsXML || conventions.replies == .xml else {
            if let node { reporter.error("'xml' needs the route to have 'encoding: xml'", at: node.location) }
            return
        }
        let form = node.map { Form($0, .xmlRoots, reporter: reporter) }
        let names = XMLNamingReader(reporter: reporter)
        var xml = Blueprint.XMLBodies()
        xml.style = conventions.style == .rails ? .rails : conventions.style == .django ? .django : .plain
        (route.wire.xml, context.api.xmlStyle) = (xml, xml.style)
        if sendsXML, let body = route.body {
            let usual =
                route.wire.xmlRootKey.map { xml.style.settling(XMLNaming(), key: $0) }
                ?? root(of: body.envelope == nil ? body.type : nil, or: "request", xml.style)
            xml.request = names.root(form?["request"], over: usual)
        }
        if conventions.replies == .xml {
            let type = route.result?.envelope == nil ? route.result?.type : nil
            if route.result?.isRaw != true, route.result?.isStream != true {
                xml.reply = names.root(form?["reply"], over: root(of: type, or: "response", xml.style))
                route.result?.mediaType = nil
            }
            xml.error = root(of: route.errorType, or: "error", xml.style)
            let accepted = route.headers.first { $0.name.lowercased() == "accept" }?.value.split { ",; ".contains($0) }
            if let type = accepted?.first(where: { $0.hasSuffix("xml") }) { xml.mediaType = String(type) }
        }
        route.wire.xml = xml
    }

    /// A declared type lends its name, and for a list its plural. `word` names anything else.
    private func root(of type: TypeReference?, or word: String, _ style: XMLStyle) -> XMLNaming {
        var naming = XMLNaming()
        if case .named(let id)? = type?.unwrapped { naming = context.api[id].xml }
        let resolved = type.map { context.api.resolved($0).unwrapped }
        if style != .django, case .list(let item)? = resolved, let own = self.naming(of: item, style) {
            naming.item = naming.item ?? own.name
            if naming.namespace == nil { (naming.prefix, naming.namespace) = (own.prefix, own.namespace) }
            naming.name = naming.name ?? own.name.map(Inflector.plural)
        } else if style != .django, naming.name == nil, let own = resolved.flatMap({ self.naming(of: $0, style) }) {
            naming = own
        }
        naming.name = naming.name ?? (style == .django ? "root" : style == .rails ? "hash" : word)
        return naming
    }

    private func naming(of type: TypeReference, _ style: XMLStyle) -> XMLNaming? {
        guard case .named(let id) = type.unwrapped else { return nil }
        let declaration = context.api[id]
        var naming = declaration.xml
        let name = style == .rails ? KeyStyle.kebabCase.spell(declaration.name) : declaration.name
        if !declaration.isInline, XMLNaming.isName(name) { naming.name = naming.name ?? name }
        return naming.name == nil ? nil : naming
    }
}
