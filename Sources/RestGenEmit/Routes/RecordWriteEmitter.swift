import RestGenSchema

/// The modifiers that keep a write of a record from erasing, or from leaving, more than its caller meant.
struct RecordWriteEmitter {
    let shape: RouteCase
    let group: RouteGroup
    let names: SwiftNames

    var calls: [String] {
        let route = shape.route
        guard let model = route.resource, let body = route.body else { return [] }
        if route.kind == .action(.replace) { return body.content == .draft(model) ? clearing(model) : [] }
        let get = group.routes.first { $0.route.kind == .action(.get) }
        guard route.kind == .action(.update) || body.content == .patch(model) && route.path == get?.route.path else {
            return []
        }
        return (route.method == .put && !route.merges ? [replacing(model)] : [])
            + (get.flatMap { reading(by: $0, model) }.map { [$0] } ?? [])
    }

    /// A closed body takes only the keys of the patch, and null only for those that can be null.
    private func replacing(_ model: TypeID) -> String {
        guard shape.route.isClosed, shape.route.body?.content == .patch(model) else { return ".replacesRecord()" }
        let fields = (names.api.object(model)?.fields ?? []).filter { $0.isOnPatch && $0.sendsNull == .never }
        let list = fields.map { StringLiteral.quoted(names.field($0.name, of: model)) }
        return LineWrapping.list(".replacesFields(omittingNull: [", list, "])", indent: 16)
    }

    /// A write-only field is not part of the record, so nil leaves it alone.
    private func clearing(_ model: TypeID) -> [String] {
        let fields = (names.api.object(model)?.fields ?? []).filter {
            $0.isOnDraft && $0.isOnModel && $0.type.isOptional && $0.sendsNull == nil && $0.onDraft != .required
        }
        let list = fields.map { StringLiteral.quoted(names.field($0.name, of: model)) }
        return list.isEmpty ? [] : [LineWrapping.list(".clearing(", list, ")", indent: 16)]
    }

    /// Nil unless `get` gives the record in the layout that the write has, and needs no argument that the write lacks.
    private func reading(by get: RouteCase, _ model: TypeID) -> String? {
        guard let result = get.route.result, !result.isRaw,
            case .named(let id) = names.api.resolved(result.type).unwrapped,
            id == model || names.api.object(id) == nil,
            (result.usesRecipe ? get.route.recipe : nil)
                == (shape.route.body?.usesRecipe == true ? shape.route.recipe : nil)
        else { return nil }
        func value(_ wanted: RouteCase.Argument) -> String? {
            if case .query = wanted.source, wanted.defaultValue != nil { return nil }
            return shape.arguments.first { $0.name == wanted.name && $0.type == wanted.type }?.variable
        }
        return get.arguments.allSatisfy { value($0) != nil || $0.defaultValue != nil }
            ? get.call(".reading(", ")", value: value) : nil
    }
}
