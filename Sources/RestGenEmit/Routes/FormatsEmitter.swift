import RestGenSchema

/// The body formats of an API that uses XML, for the `Routes` template and for the code that names them.
struct FormatsEmitter {
    let names: SwiftNames

    var sections: [Section] {
        guard names.api.xmlStyle != nil else { return [] }
        return [
            Section(list: "formats", name: nil, weight: 1) {
                let lines = BlueprintText.lines(of: names.blueprint.xmlPart.json).map(TemplateValue.string)
                return [["name": .string(names.types.formats), "lines": .list(lines)]]
            }
        ]
    }

    /// What gives an endpoint its route's format; nothing for JSON.
    func calls(for route: Route) -> [String] {
        guard route.wire.xml != nil else { return [] }
        let key = StringLiteral.quoted(names.blueprint.formatKey(of: route.wire))
        return [".format(\(names.types.formats).xml.format(of: \(key)))"]
    }
}
