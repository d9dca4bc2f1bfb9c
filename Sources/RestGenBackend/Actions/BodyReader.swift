import RestGenRuntime
import RestGenWire

/// Checks a request's body against its route, and gives what it means for a record.
struct BodyReader {
    let route: Blueprint.Route
    let content: RequestContent
    let catalog: Catalog

    /// The stored fields that the body sets, in the standard recipe's spelling.
    func changes(to table: Table, except fixed: Set<String>) throws -> (
        values: [String: JSONValue], extras: JSONObject
    ) {
        guard let body = route.body, body.part != .value, body.shape.core == .named(table.resource.type) else {
            // The body is a type of its own, so the record takes whichever of its members fit.
            let given = try checked() ?? [:]
            let fields = table.fields.filter { ($0.isOnDraft || $0.isOnPatch) && !(given[$0.path] ?? .null).isNull }
            let values = fields.compactMap { field in
                try? catalog.values(of: [field], in: given) { _ in false }.values
            }
            return (values.reduce(into: [:]) { $0.merge($1) { $1 } }, [:])
        }
        var object = table.object
        object.fields = body.recipe.flatMap { object.recipes[$0] } ?? object.fields
        let fields = object.fields.filter {
            (body.part == .draft ? $0.isOnDraft : $0.isOnPatch) && !fixed.contains($0.name)
        }.map { body.part == .draft ? $0.drafted : $0 }
        let json = content.value ?? [:]
        guard json.object != nil || RecordLayout.isArray(fields) else {
            throw Refusal(status: 400, message: "the body must be an object, not \(json.kind.phrase)")
        }
        let (values, extras) = try catalog.values(of: fields, in: json, extrasOf: object, isText: content.isText) {
            body.part == .draft && $0.onDraft != .optional
        }
        return (Table.respelled(values, from: fields, to: table.fields), extras)
    }

    /// Nil if the route takes no body that can be checked, or an optional one is absent.
    func checked() throws -> JSONValue? {
        guard let body = route.body, body.encoding != .raw, content.value != nil || !body.shape.isOptional else {
            return nil
        }
        let json = content.value ?? [:]
        guard case .named(let type) = body.shape.core, let object = catalog.blueprint.object(type),
            !json.isNull || !body.shape.isOptional
        else {
            // Under a recipe, the items of a list are not in the form that their shape describes.
            return body.recipe == nil ? try catalog.accepted(json, as: body.shape, isText: content.isText) : json
        }
        let fields = body.recipe.flatMap { object.recipes[$0] } ?? object.fields
        guard body.part != .value else {
            return try catalog.checking(isText: content.isText) {
                catalog.synthesizer.completed(try $0.check(json, as: object, type, by: fields))
            }
        }
        let sent = fields.filter { body.part == .draft ? $0.isOnDraft : $0.isOnPatch }
            .map { body.part == .draft ? $0.drafted : $0 }
        _ = try catalog.values(of: sent, in: json, isText: content.isText) {
            body.part == .draft && $0.onDraft != .optional
        }
        return json
    }
}
