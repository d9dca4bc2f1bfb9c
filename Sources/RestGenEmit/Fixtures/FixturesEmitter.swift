import RestGenJSON
import RestGenSchema

/// The context of the `Fixtures` template: the blueprint, and `fixture()` for the resources and what they hold.
struct FixturesEmitter {
    let names: SwiftNames

    var contents: Contents {
        let blueprint = names.blueprint
        let synthesizer = Synthesizer(blueprint: blueprint, seed: 0)
        var seeded: [[JSONValue]] = blueprint.resources.map { _ in [] }
        do {
            for fixture in try synthesizer.fixtures() { seeded[fixture.resource].append(fixture.record) }
        } catch {
            let location = (error as? BlueprintError)?.resource.map { names.api.resources[$0].location }
            names.diagnostics.append(Diagnostic(.error, "\(error)", at: location ?? names.api.location))
        }
        warnOfUnmetConstraints(synthesizer)
        let reached = reached
        let arguments = FixtureArguments(
            names: names, synthesizer: synthesizer, seeded: seeded, types: reached)
        let text = Section(list: "blueprint", name: nil, weight: 1) {
            let lines = BlueprintText.lines(of: blueprint.json).map(TemplateValue.string)
            let member = FormatsEmitter(names: names).member
            return [
                [
                    "name": .string(names.types.fixtures), "lines": .list(lines),
                    "formatsMember": .string(member ?? ""),
                    "formats": member == nil ? .null : .string(names.types.formats),
                ]
            ]
        }
        let models = reached.compactMap { id in
            names.api.object(id).map { object in
                Section(list: "models", name: names.types[id], weight: 1 + object.fields.count / 3) {
                    [model(id, object, arguments)]
                }
            }
        }
        return Contents(variables: ["blueprint": [], "models": []], sections: [text] + models)
    }

    /// The resources' models, and every type that their values can hold.
    private var reached: [TypeID] {
        var pending = names.api.resources.map(\.model)
        var found = Set(pending)
        while let id = pending.popLast() {
            let held: [TypeReference] =
                switch names.api[id].definition {
                case .alias(let target): [target]
                case .enumeration: []
                case .union(let union): union.variants.map(\.type)
                case .object(let object):
                    object.fields.filter(\.isOnModel).map(\.type) + [object.extra].compactMap { $0 }
                }
            for case .named(let next) in held.map(\.innermost) where found.insert(next).inserted {
                pending.append(next)
            }
        }
        return found.sorted()
    }

    private func model(_ id: TypeID, _ object: ObjectType, _ arguments: FixtureArguments) -> TemplateValue {
        var properties = zip(object.fields, names.members(of: id)).filter(\.0.isOnModel).map { field, name in
            (name: name, type: names.spelling(field.type), value: arguments.expression(for: field, of: id))
        }
        if let extra = object.extra { properties.append((names.extraName(of: id), names.spelling(.map(extra)), "[:]")) }
        let parameters = properties.map {
            "\(Identifier.escaped($0.name)): \($0.type)" + ($0.value.map { " = " + $0 } ?? "")
        }
        let call = properties.map { "\($0.name): \(Identifier.escaped($0.name))" }
        return [
            "model": .string(names.types[id]),
            "signature": .string(
                LineWrapping.list(names.access + "static func fixture(", parameters, ") -> Self {", indent: 4)),
            "body": .string(LineWrapping.list("Self(", call, ")", indent: 8)),
        ]
    }

    private func warnOfUnmetConstraints(_ synthesizer: Synthesizer) {
        for type in names.api.types {
            for field in names.api.object(type.id)?.fields ?? [] where field.isOnModel {
                guard field.constraints.areBounding, !synthesizer.canMeet(field.wire, in: type.name) else { continue }
                let message =
                    "no value within the constraints of \(StringLiteral.quoted(field.name)) can be synthesised; "
                    + "give it an example"
                names.diagnostics.append(Diagnostic(.warning, message, at: field.location))
            }
        }
    }
}
