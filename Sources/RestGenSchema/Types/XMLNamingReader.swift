/// Reads an `xml` key: a name alone, or a map.
struct XMLNamingReader {
    let reporter: Reporter

    /// Of a field that travels as `type`.
    func field(_ node: Node, of type: TypeReference, in context: Context) -> XMLNaming {
        let naming = read(node, over: XMLNaming())
        let isList = type.peeled?.container == .list
        let fault: String? =
            if naming.isAttribute, naming.isText {
                "a field cannot be both an 'attribute' and the 'text'"
            } else if naming.isAttribute || naming.isText, !context.isWord(type), type != .scalar(.data) {
                "an 'attribute' or the 'text' is a scalar or an enum, not \(context.quoted(type))"
            } else if naming.isAttribute, naming.namespace != nil, naming.prefix == nil {
                "an attribute's 'namespace' needs a 'prefix'"
            } else if naming.isWrapped, !isList, !context.isUnknown(type) {
                "'wrapped' and 'item' need a list, not \(context.quoted(type))"
            } else {
                nil
            }
        if let fault { reporter.error(fault, at: node.location) }
        return naming
    }

    /// Of a type or a whole body.
    func root(_ node: Node?, over usual: XMLNaming = XMLNaming()) -> XMLNaming {
        guard let node else { return usual }
        let naming = read(node, over: usual)
        if naming.isAttribute || naming.isText {
            reporter.error("only a field can be an 'attribute' or the 'text'", at: node.location)
        }
        return naming
    }

    private func read(_ node: Node, over usual: XMLNaming) -> XMLNaming {
        let form = node.entries == nil ? Form("name", node) : Form(node, .xml, reporter: reporter)
        var naming = usual
        naming.name = name(form["name"]) ?? usual.name
        naming.item = name(form["item"]) ?? usual.item
        naming.prefix = name(form["prefix"]) ?? usual.prefix
        naming.namespace = reporter.name(form["namespace"], "a namespace's URI") ?? usual.namespace
        naming.isAttribute = reporter.bool(form["attribute"]) ?? false
        naming.isText = reporter.bool(form["text"]) ?? false
        naming.isWrapped = reporter.bool(form["wrapped"]) == true || form["item"] != nil
        return naming
    }

    private func name(_ node: Node?) -> String? {
        guard let node, let text = reporter.text(node, "an XML name") else { return nil }
        if !XMLNaming.isName(text) { reporter.expected("an XML name without a colon, such as first-name", found: node) }
        return text
    }
}
