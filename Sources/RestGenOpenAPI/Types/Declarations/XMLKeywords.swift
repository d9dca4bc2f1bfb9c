import RestGenSchema

/// Turns OpenAPI's `xml` objects into the native `xml` key. What a named schema says is repeated where it is used.
struct XMLKeywords {
    let reader: ShapeReader
    let context: ImportContext

    /// Nil where the field is a plain element of its own name, or no operation uses XML.
    func field(_ property: Property, type: ImportedType) -> Node? {
        guard context.usesXML else { return nil }
        let (view, at) = (reader.view(of: property.schema), property.schema.location)
        var xml = view["xml"]
        func flag(_ isSet: Bool) -> Node? { isSet ? .plain("true", at: at) : nil }
        var keys: [(String, Node?)] = []
        if case .list(let item) = view.shape.kind {
            let inner = item.flatMap { reader.view(of: $0)["xml"] }
            if xml?["wrapped"]?.flag == true {
                keys = [("wrapped", flag(true)), ("item", name(inner?["name"]))]
            } else {
                // The name of a list that is not wrapped has no effect.
                xml = inner
            }
        } else if type.isScalar || view.shape.values != nil {
            let isAttribute = xml?["attribute"]?.flag == true
            keys = [
                ("attribute", flag(isAttribute)), ("text", flag(!isAttribute && xml?["x-restgen-text"]?.flag == true)),
            ]
        }
        let own = name(xml?["name"]).flatMap { $0.text == property.name ? nil : $0 }
        return .section([("name", own)] + keys + namespace(of: xml), at: at)
    }

    /// The root element of a body, which is named after its component unless it says otherwise.
    func root(of payload: DocumentOperation.Payload?) -> Node? {
        guard let payload, payload.isXML, let schema = payload.schema else { return nil }
        func name(of view: SchemaView) -> Node? {
            let component = view.component.flatMap { XMLNaming.isName($0.key) ? $0.key : nil }
            return self.name(view["xml"]?["name"]) ?? component.map { .text($0, at: schema.location) }
        }
        let view = reader.view(of: schema)
        var keys = namespace(of: view["xml"])
        if case .list(let item?) = view.shape.kind { keys.append(("item", name(of: reader.view(of: item)))) }
        return keys.allSatisfy { $0.1 == nil }
            ? name(of: view) : .map([("name", name(of: view))] + keys, at: schema.location)
    }

    private func namespace(of xml: Node?) -> [(String, Node?)] {
        let prefix = name(xml?["prefix"])
        let isUsable = prefix != nil || xml?["attribute"]?.flag != true
        let namespace = xml?["namespace"].flatMap { node in node.prose.map { Node.text($0, at: node.location) } }
        return [("prefix", prefix), ("namespace", isUsable ? namespace : nil)]
    }

    private func name(_ node: Node?) -> Node? {
        guard let node, let text = node.prose else { return nil }
        if XMLNaming.isName(text) { return .text(text, at: node.location) }
        context.warn(kind: "XML name", "'\(text.printable)' is not an XML name, and is ignored", at: node.location)
        return nil
    }
}
