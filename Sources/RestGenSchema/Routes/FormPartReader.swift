import RestGenJSON

/// Says which fields of a form or a multipart body are not written in the usual way: by `parts`, or by their types.
struct FormPartReader {
    /// How many objects of one body are searched for fields of JSON. A type can hold itself.
    private static let searchLimit: Int = 64

    let context: Context
    private var reporter: Reporter { context.reporter }

    func apply(_ node: Node?, to route: inout Route) {
        guard let body = route.body, body.encoding == .form || body.encoding == .multipart else {
            if let node { reporter.error("'parts' needs a form or a multipart body", at: node.location) }
            return
        }
        let fields = fields(of: body.shape, recipe: body.recipe)
        var parts: [Blueprint.FormPart] = []
        func edit(_ name: String, _ change: (inout Blueprint.FormPart) -> Void) {
            if !parts.contains(where: { $0.name == name }) { parts.append(.init(name: name)) }
            if let index = parts.firstIndex(where: { $0.name == name }) { change(&parts[index]) }
        }
        for field in fields where isAbsentWhenEmpty(field, in: body) { edit(name(of: field)) { $0.omitsEmpty = true } }
        if context.api.forms == .django {
            for name in jsonFields(among: fields) { edit(name) { $0.style = .json } }
        }
        let names = fields.map(name)
        for entry in reporter.entries(node, "fields to their parts") {
            if !names.isEmpty, !names.contains(entry.key) {
                reporter.unknown("field", entry.key, context: " of the body", among: names, at: entry.location)
            }
            let form =
                entry.value.text == nil ? Form(entry.value, .part, reporter: reporter) : Form("style", entry.value)
            edit(entry.key) { part in
                part.style = reporter.choice(form["style"], "style") ?? part.style
                part.contentType = reporter.headerValue(form["contentType"])
            }
        }
        route.body?.formParts = parts
    }

    private func fields(of shape: Shape, recipe: String? = nil) -> [Blueprint.Field] {
        guard case .named(let index) = shape.unwrapped, context.api.types.indices.contains(index),
            case .object(let object) = context.api.definition(of: context.api.types[index].id)
        else { return [] }
        return recipe.flatMap { object.recipes[$0] } ?? object.fields
    }

    private func name(of field: Blueprint.Field) -> String {
        field.path.steps.compactMap { if case .key(let key) = $0 { key } else { nil } }.joined(separator: ".")
    }

    /// A server refuses empty text in the place of a file, unless that is meant to clear one.
    private func isAbsentWhenEmpty(_ field: Blueprint.Field, in body: RouteBody) -> Bool {
        guard body.part != .patch, case .named(let id) = context.api.resolved(body.type).unwrapped,
            context.api.object(id)?.field(named: field.name)?.sendsNull != .explicit
        else { return false }
        let shape = field.shape.unwrapped
        return shape == .list(.scalar(.file))
            || (shape == .scalar(.file) && body.part == .value && field.shape.isOptional)
    }

    private func jsonFields(among top: [Blueprint.Field]) -> [String] {
        var (found, holders) = ([String](), [(prefix: "", fields: top)])
        var index = 0
        while index < min(holders.count, Self.searchLimit) {
            for field in holders[index].fields where !field.isReadOnly {
                let name = holders[index].prefix + name(of: field)
                var shape = field.shape.unwrapped
                if case .list(let item) = shape { shape = item.unwrapped }
                if shape == .scalar(.json) || shape == .map(.scalar(.json)) {
                    found.append(name)
                } else if case let inner = fields(of: shape), !inner.isEmpty {
                    holders.append((name + ".", inner))
                }
            }
            index += 1
        }
        return found
    }
}
