import RestGenJSON
import RestGenSchema

/// Which way a value travels.
enum Side: Hashable {
    /// The old app writes it, and the new server reads it.
    case request
    /// The new server writes it, and the old app reads it.
    case reply
}

/// One of the two descriptions.
final class Version {
    let api: API
    let blueprint: Blueprint
    private let synthesizer: Synthesizer
    private var smallest: [View: JSONValue] = [:]

    /// Some of an object's fields, under some recipe.
    struct View: Hashable {
        let type: Int
        var part: Blueprint.Body.Part = .value
        var recipe: String?
    }

    init(_ api: API) {
        (self.api, blueprint) = (api, api.wire)
        synthesizer = Synthesizer(blueprint: blueprint, seed: 1)
    }

    func declaration(_ type: Int) -> TypeDeclaration { api.types[type] }

    func source(of field: Blueprint.Field, in type: Int) -> Field? {
        api.object(TypeID(type))?.field(named: field.name)
    }

    func fields(of view: View) -> [Blueprint.Field] {
        guard let object = blueprint.object(view.type) else { return [] }
        let all = view.recipe.flatMap { object.recipes[$0] } ?? object.fields
        return switch view.part {
        case .draft: all.filter(\.isOnDraft).map(\.drafted)
        case .patch: all.filter(\.isOnPatch)
        case .value: all.filter(\.isOnModel)
        }
    }

    /// Whether a reader refuses a value that lacks the field.
    func needs(_ field: Blueprint.Field, in view: View, on side: Side) -> Bool {
        guard !field.shape.isOptional, field.defaultValue == nil else { return false }
        return switch view.part {
        case .draft: field.onDraft != .optional
        case .patch: false
        case .value: side == .reply || !field.isReadOnly
        }
    }

    /// Whether a writer can leave the field out.
    func mayOmit(_ field: Blueprint.Field, in view: View) -> Bool {
        view.part == .patch || field.shape.isOptional || view.part == .draft && field.onDraft == .optional
    }

    func sample(
        _ shape: Shape, _ constraints: Constraints = Constraints(), named name: String = "value", salt: Int = 1,
        depth: Int = 0
    ) -> JSONValue {
        switch shape {
        case .optional(let wrapped): return sample(wrapped, constraints, named: name, salt: salt, depth: depth)
        case .list where constraints.minLength ?? 0 == 0: return []
        case .named(let type) where blueprint.object(type) != nil && depth < 24:
            return sample(View(type: type), depth: depth + 1)
        default: return synthesizer.value(of: shape, named: name, constraints: constraints, salt: salt)
        }
    }

    /// An object with no field that could be left out.
    func sample(_ view: View, depth: Int = 0) -> JSONValue {
        if let known = smallest[view] { return known }
        var value: JSONValue = RecordLayout.isArray(fields(of: view)) ? [] : [:]
        for field in fields(of: view) where !mayOmit(field, in: view) {
            value.set(
                field.example ?? field.defaultValue
                    ?? sample(field.shape, field.constraints, named: field.name, depth: depth), at: field.path)
        }
        smallest[view] = value
        return value
    }

    /// The first thing that is wrong with a value for a field.
    func fault(in value: JSONValue, as field: Blueprint.Field, by reader: ValueChecker.Reader) -> ValueFault? {
        var field = field
        field.path = JSONPath(key: "value")
        return ValueChecker.run(as: reader, types: blueprint.definition) {
            try $0.values(of: [field], in: ["value": value]) { _ in false }
        }.faults.first
    }

    /// Whether a whole body or reply, out of its envelope, is refused.
    func refuses(_ value: JSONValue, as shape: Shape, view: View?, on side: Side) -> Bool {
        !ValueChecker.run(as: side == .reply ? .client : .server, types: blueprint.definition) { checker in
            guard let view, shape.unwrapped == .named(view.type) else {
                _ = try checker.check(value, as: shape)
                return
            }
            _ = try checker.values(of: fields(of: view), in: value) { needs($0, in: view, on: side) }
        }.faults.isEmpty
    }
}
