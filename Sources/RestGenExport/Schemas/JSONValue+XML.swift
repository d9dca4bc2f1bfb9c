import RestGenJSON
import RestGenWire

extension JSONValue {
    /// The schema with the `xml` keywords of a value at `key`; as it is where OpenAPI's defaults say the same.
    func named(_ naming: XMLNaming, at key: String, style: XMLStyle) -> JSONValue {
        let naming = style.settling(naming, key: key)
        let own = JSONValue.members([
            "name": naming.name == key ? nil : .text(naming.name), "prefix": .text(naming.prefix),
            "namespace": .text(naming.namespace), "attribute": .flag(naming.isAttribute),
            "x-restgen-text": .flag(naming.isText),
        ])
        guard let items = self["items"] else { return adding(["xml": own == [:] ? nil : own]) }
        guard naming.isWrapped else { return adding(["items": items.adding(["xml": own == [:] ? nil : own])]) }
        let item = JSONValue.members(["name": .text(naming.item), "prefix": .text(naming.prefix)])
        return adding(["xml": own.adding(["wrapped": true]), "items": items.adding(["xml": item])])
    }

    /// The schema as that of a whole document.
    func rooted(_ naming: XMLNaming, style: XMLStyle) -> JSONValue {
        var naming = naming
        naming.isWrapped = true
        return named(naming, at: "", style: style)
    }

    /// The same for the value at the end of a path, if the API uses XML.
    func named(_ naming: XMLNaming = XMLNaming(), at path: JSONPath?, style: XMLStyle?) -> JSONValue {
        guard let style, case .key(let key)? = path?.steps.last else { return self }
        return named(naming, at: key, style: style)
    }
}
