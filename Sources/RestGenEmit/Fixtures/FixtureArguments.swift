import RestGenJSON
import RestGenSchema

/// Chooses the default arguments of `fixture()`.
struct FixtureArguments {
    /// No synthesised record has this salt, so a `unique` value meets none of theirs.
    private static let salt: Int = 0

    private let names: SwiftNames
    private let blueprint: Blueprint
    private let synthesizer: Synthesizer
    /// The records that a mock starts with, by the index of their resource.
    private let seeded: [[JSONValue]]
    /// How to make each struct and union that needs no argument. One joins only after all that it needs, so no
    /// `fixture()` can call itself.
    private var ready: [TypeID: String] = [:]

    init(names: SwiftNames, synthesizer: Synthesizer, seeded: [[JSONValue]], types: [TypeID]) {
        (self.names, blueprint) = (names, names.blueprint)
        (self.synthesizer, self.seeded) = (synthesizer, seeded)
        // Passes run from the last type to the first. A type is tried again only once a type that it holds is ready.
        var holders: [TypeID: Set<TypeID>] = [:]
        var (pass, next, queued) = (types, [TypeID](), Set(types))
        while let id = pass.popLast() {
            queued.remove(id)
            if let text = expression(forType: id) {
                ready[id] = text
                for holder in holders[id] ?? [] where ready[holder] == nil && queued.insert(holder).inserted {
                    if holder > id {
                        next.append(holder)
                    } else {
                        pass.insert(holder, at: pass.lastIndex { $0 < holder }.map { $0 + 1 } ?? 0)
                    }
                }
            } else {
                for held in missingTypes(of: id) { holders[held, default: []].insert(id) }
            }
            if pass.isEmpty { (pass, next) = (next.sorted(), []) }
        }
    }

    /// The types that `id` holds and that are not ready.
    private func missingTypes(of id: TypeID) -> [TypeID] {
        var held = names.api.object(id)?.fields.map { $0.type } ?? []
        if case .union(let union) = names.api[id].definition { held = union.variants.map { $0.type } }
        return held.compactMap {
            if case .named(let inner) = names.api.resolved($0).innermost, ready[inner] == nil { inner } else { nil }
        }
    }

    /// Nil if the caller must give the argument.
    func expression(for field: Field, of owner: TypeID) -> String? {
        let (type, name) = (names.api.resolved(field.type), names.api[owner].name)
        var plan =
            field.transform?.needsSwift == true ? field.wire(at: field.path, through: nil, in: names.api) : field.wire
        if case .resource(let index) = names.api[owner].origin {
            let resource = blueprint.resources[index]
            if let parent = resource.parents.first(where: { $0.foreignKey == field.name }) {
                return type.isOptional ? "nil" : key(of: parent, for: index).flatMap { literal($0, type) }
            }
            if let word = resource.parents.first(where: { $0.typeField == field.name })?.typeWord {
                return type.isOptional ? "nil" : literal(.string(word), type)
            }
            if let list = resource.keyLists.first(where: { $0.foreignKey == field.name }) {
                let needed = Array(seeded[list.resource].prefix(field.constraints.minLength ?? 0))
                let keys = blueprint.plainValues(
                    of: blueprint.resources[list.resource].key, of: list.resource, in: needed)
                return type.isOptional ? "nil" : literal(.array(keys), type)
            }
            if resource.key == field.name, let key = resource.placeholderKey.flatMap(plan.shape.plain),
                let text = literal(key, type)
            {
                return text
            }
        }
        if field.constraints.isUnique {
            if type.isOptional { return "nil" }
        } else if let text = (field.example ?? field.defaultValue).flatMap({ literal($0, type) }) {
            return text
        }
        guard isPlain(type) else {
            return expression(for: type, named: field.name, count: field.constraints.minLength ?? 0)
        }
        if !field.constraints.isUnique { plan.example = nil }
        var bare = plan
        bare.example = nil
        guard isUnbounded(field) || synthesizer.canMeet(bare, in: name) else {
            return field.example.flatMap { literal($0, type) }
        }
        return plan.shape.plain(synthesizer.value(for: plan, in: name, salt: Self.salt)).flatMap { literal($0, type) }
    }

    private func expression(forType id: TypeID) -> String? {
        switch names.api[id].definition {
        case .alias, .enumeration:
            return nil
        case .object(let object):
            // A field's cheapest expression is enough to tell that it has one.
            let hasLinks = names.api.resource(id) != nil
            let isComplete = object.fields.allSatisfy { field in
                if !field.isOnModel || field.type.isOptional || (!hasLinks && isUnbounded(field)) { return true }
                return expression(for: field, of: id) != nil
            }
            return isComplete ? ".fixture()" : nil
        case .union(let union):
            for (variant, name) in zip(union.variants, names.members(of: id)) {
                guard let text = expression(for: names.api.resolved(variant.type), named: variant.name, count: 0) else {
                    continue
                }
                return "\(names.types[id]).\(Identifier.escaped(name))(\(text))"
            }
            return nil
        }
    }

    /// The smallest value: nil for an optional, and `count` items in a list or map.
    private func expression(for type: TypeReference, named name: String, count: Int) -> String? {
        if isPlain(type), count == 0 {
            return literal(synthesizer.value(of: names.api.shape(type), named: name, salt: Self.salt), type)
        }
        switch type {
        case .optional: return "nil"
        case .list(let item):
            guard count > 0 else { return "[]" }
            return expression(for: item, named: name, count: 0).map { "Array(repeating: \($0), count: \(count))" }
        case .map(let item):
            guard count > 0 else { return "[:]" }
            guard count <= 100, let text = expression(for: item, named: name, count: 0) else { return nil }
            return "[" + (1...count).map { "\"key\($0)\": \(text)" }.joined(separator: ", ") + "]"
        case .named(let id): return ready[id]
        case .scalar, .custom: return nil
        }
    }

    /// The key of the first seeded parent, or of a childless one if it can have only one child. Without any, the key
    /// that the first parent would get.
    private func key(of parent: Blueprint.Parent, for child: Int) -> JSONValue? {
        let target = blueprint.resources[parent.resource]
        let isExclusive = blueprint.isExclusive(parent, of: child)
        let candidates = isExclusive ? seeded[parent.resource] : Array(seeded[parent.resource].prefix(1))
        let keys = blueprint.plainValues(of: target.key, of: parent.resource, in: candidates)
        let used = Set(isExclusive ? blueprint.keys(namedBy: parent, of: child, in: seeded[child]) : [])
        if let key = keys.first(where: { !used.contains($0) }) ?? keys.first { return key }
        return blueprint.field(target.key, of: parent.resource).flatMap {
            $0.shape.plain(synthesizer.value(for: $0, in: target.name, salt: 1))
        }
    }

    /// Whether the field is one scalar or enum with nothing to meet, so that a value for it is sure to be found.
    private func isUnbounded(_ field: Field) -> Bool {
        let type = names.api.resolved(field.type).unwrapped
        return field.transform == nil && !field.constraints.areBounding && type == type.innermost && isPlain(type)
    }

    /// Whether the type holds only scalars and enums.
    private func isPlain(_ type: TypeReference) -> Bool {
        switch type.innermost {
        case .scalar: true
        case .named(let id): if case .enumeration = names.api[id].definition { true } else { false }
        case .list, .map, .optional, .custom: false
        }
    }

    private func literal(_ value: JSONValue, _ type: TypeReference) -> String? {
        ValueLiteral(names: names).expression(for: value, as: type)
    }
}
