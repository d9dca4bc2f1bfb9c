import RestGenSchema

/// The body formats of an API that uses XML or JSON:API, for the templates and for the code that names them.
struct FormatsEmitter {
    let names: SwiftNames

    /// The member of the generated enum that has the formats; nil if every body is plain JSON.
    var member: String? { names.api.jsonAPI != nil ? "jsonAPI" : names.api.xmlStyle != nil ? "xml" : nil }

    var sections: [Section] {
        guard let member else { return [] }
        return [
            Section(list: "formats", name: nil, weight: 1) {
                let json = names.api.jsonAPIDescription ?? names.blueprint.xmlPart.json
                return [
                    [
                        "name": .string(names.types.formats), "member": .string(member),
                        "type": .string(names.api.jsonAPI == nil ? "RESTXMLFormats" : "RESTJSONAPIFormats"),
                        "lines": .list(BlueprintText.lines(of: json).map(TemplateValue.string)),
                    ]
                ]
            }
        ]
    }

    /// What gives an endpoint its route's format; nothing for JSON.
    func calls(for route: Route) -> [String] {
        guard route.wire.xml != nil || route.jsonAPI != nil, let member else { return [] }
        let key = StringLiteral.quoted(names.blueprint.formatKey(of: route.wire))
        return [".format(\(names.types.formats).\(member).format(of: \(key)))"]
    }
}
