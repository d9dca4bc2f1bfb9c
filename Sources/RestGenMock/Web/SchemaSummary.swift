import RestGenJSON
import RestGenWire

/// What the page shows of a blueprint.
struct SchemaSummary {
    let blueprint: Blueprint

    var json: JSONValue {
        [
            "name": .string(blueprint.name), "basePath": .string(blueprint.basePath),
            "resources": .array(blueprint.resources.map(summary)), "routes": .array(blueprint.routes.map(summary)),
        ]
    }

    private func summary(of resource: Blueprint.Resource) -> JSONValue {
        let fields: [JSONValue] = (blueprint.object(resource.type)?.fields ?? []).map { field in
            ["name": .string(field.name), "type": .string(spelling(of: field.shape))]
        }
        let parents: [JSONValue] = resource.references.map { parent in
            [
                "name": .string(parent.name), "resource": .string(blueprint.resources[parent.resource].name),
                "foreignKey": .string(parent.foreignKey), "onDelete": .string(parent.onDelete.rawValue),
                "typeField": parent.typeField.map(JSONValue.string) ?? .null,
                "many": .bool(!resource.parents.contains { $0.name == parent.name }),
            ]
        }
        let joined: [JSONValue] = resource.associations.compactMap { association in
            guard let join = association.join else { return nil }
            return [
                "name": .string(association.name), "resource": .string(blueprint.resources[association.resource].name),
                "through": .string(blueprint.resources[join].name),
            ]
        }
        return [
            "name": .string(resource.name), "key": resource.key.map(JSONValue.string) ?? .null,
            "fields": .array(fields), "belongsTo": .array(parents), "through": .array(joined),
        ]
    }

    private func summary(of route: Blueprint.Route) -> JSONValue {
        let owner = route.resource.map { blueprint.resources[$0].name + "." } ?? ""
        return [
            "method": .string(route.method), "path": .string(route.path.description),
            "name": .string(owner + route.name),
            "returns": route.result.map {
                .string($0.isStream ? "stream<\(spelling(of: $0.shape))>" : spelling(of: $0.shape))
            } ?? .null,
        ]
    }

    private func spelling(of shape: Shape) -> String {
        switch shape {
        case .scalar(let type): return type.rawValue
        case .list(let item): return "list<\(spelling(of: item))>"
        case .map(let value): return "map<\(spelling(of: value))>"
        case .optional(let wrapped): return spelling(of: wrapped) + "?"
        case .coded(_, let inner): return spelling(of: inner)
        case .named(let index):
            switch blueprint.types[index] {
            case .object(let object): return object.name
            case .enumeration: return "enum"
            case .union: return "oneOf"
            case .alias(let target): return spelling(of: target)
            }
        }
    }
}
