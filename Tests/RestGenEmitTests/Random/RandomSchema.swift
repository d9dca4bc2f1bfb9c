import RestGenJSON

/// A schema that draws on the whole language. Now and then its choices clash, and the loader refuses it.
struct RandomSchema {
    private let dice: SchemaDice
    private let types: RandomTypes
    private let resourceCount: Int

    init(seed: UInt64) {
        dice = SchemaDice(seed: seed)
        let names = dice.names(5...7).filter { !["data", "json", "none", "null", "a.b", "URL", "Date"].contains($0) }
        types = RandomTypes(dice: dice, names: names)
        resourceCount = min(names.count, dice.number(1...2))
    }

    /// Schemas of different names can be compiled together, unless `hasPrefix` is false for more than one.
    func text(name: String, hasPrefix: Bool) -> String {
        var api = conventions()
        api += ["name": .string(name), "style": dice.pick(["plain", "rails", "django"])]
        api += dice.some(of: ["baseURL": "https://a.example/v1", "access": "internal", "doc": dice.text()], oneIn: 2)
        api["prefix"] = hasPrefix ? .string(name) : nil
        let first = types.names.count - resourceCount
        let document: JSONValue = [
            "api": .object(api), "transformers": RandomTypes.transformers,
            "types": .object(JSONObject((0..<first).map { (types.names[$0], .object(types.definition(at: $0))) })),
            "resources": .object(JSONObject(types.names.indices[first...].map { (types.names[$0], resource(at: $0)) })),
            "routes": routes(below: "/own"), "groups": [dice.names(1...1)[0]: ["routes": routes(below: "/group")]],
        ]
        return document.prettyDescription
    }

    private func conventions() -> JSONObject {
        let pagination: [JSONValue] = [
            "none", "page", "link", ["style": "offset", "total": ["header": "X-Total"]],
            ["style": "cursor", "next": "meta.next", "size": "how many"],
        ]
        let auth: [JSONValue] = ["none", "basic", "bearer", ["header": "X-Key", "prefix": "T "], ["query": "the key"]]
        var conventions = dice.some(
            of: [
                "auth": dice.pick(auth), "error": .string(dice.pick(types.names)), "update": "PUT",
                "headers": ["X-Fixed": "a \"b\"", "X-Given": ["type": "int?"]],
                "encoding": dice.pick(["form", "multipart"]),
                "keys": dice.pick(["snake_case", "camelCase", "kebab-case", "PascalCase"]),
            ], oneIn: 5)
        if dice.oneIn(2) {
            conventions += ["pagination": dice.pick(pagination), "envelope": ["one": "data", "many": "data"]]
        }
        return conventions
    }

    private func resource(at index: Int) -> JSONValue {
        var resource = types.object(at: index)
        var fields = resource["fields"]?.object ?? [:]
        for (name, field) in fields where dice.oneIn(3) {
            var field = field.object ?? [:]
            field += dice.pick([["readOnly": true], ["writeOnly": true], ["only": "create"], ["only": "update"]])
            fields[name] = .object(field)
        }
        let plain = dice.names(1...2).filter { fields[$0] == nil && $0 != "id" }
        for name in plain {
            fields[name] = dice.pick(["string", "int?", "date", "bool", .object(types.enumeration())])
        }
        if dice.oneIn(2) {
            let key = dice.pick(["id", "code", "self"])
            fields[key] = ["type": dice.pick(["int64", "string", "uuid"]), "readOnly": .bool(dice.oneIn(2))]
            resource["key"] = .string(key)
        }
        let listed = JSONValue.array(plain.map(JSONValue.string))
        let actions: [JSONValue] = ["get", "create", "update", "delete", "replace", "exists"]
        resource += conventions()
        resource += dice.some(
            of: ["filters": listed, "sort": listed, "query": parameters(), "routes": routes(below: "/r\(index)/:id")],
            oneIn: 2)
        resource += [
            "fields": .object(fields), "fixtures": 2,
            "actions": .array(["list"] + actions.filter { _ in !dice.oneIn(3) }),
            "path": .string(dice.oneIn(5) ? "/in/:scope/r\(index)" : "/r\(index)"),
        ]
        let (parent, child) = (types.names[types.names.count - resourceCount], types.names[types.names.count - 1])
        if types.names[index] == child {
            resource["belongsTo"] = [
                dice.pick(["owner", "default", "super", "the parent"]): [
                    "resource": .string(parent), "optional": .bool(parent == child || dice.oneIn(2)),
                    "nested": .bool(dice.oneIn(2)),
                ]
            ]
        }
        if types.names[index] == parent {
            resource[dice.pick(["hasMany", "hasOne"])] = [dice.pick(["kids", "class", "list"]): .string(child)]
        }
        return .object(resource)
    }

    private func routes(below path: String) -> JSONValue {
        let names = dice.names(1...2).filter { !["list", "get"].contains($0) }
        return .object(JSONObject(names.enumerated().map { ($1, route(path: path + "/x\($0)")) }))
    }

    private func route(path: String) -> JSONValue {
        let (method, placeholder) = (
            dice.pick(["GET", "POST", "PUT", "DELETE"]), dice.names(1...1)[0] + dice.pick(["", "_"])
        )
        var route: JSONObject = ["route": "\(method) \(path)"]
        if dice.oneIn(2), placeholder != "id" {
            route["route"] = "\(method) \(path)/{\(placeholder)}"
            route["params"] = [placeholder: dice.pick(["string", "int", "uuid", "date", .object(types.enumeration())])]
        }
        route += dice.some(of: ["query": parameters(), "returns": payload(), "doc": dice.text()], oneIn: 2)
        route += dice.some(of: ["deprecated": true, "timeout": 1.5, "auth": "none", "status": 202], oneIn: 6)
        if method != "GET", dice.oneIn(2) { route += ["body": payload(), "encoding": "json"] }
        return .object(route)
    }

    private func payload() -> JSONValue {
        let count = types.names.count
        return dice.oneIn(3) ? .object(types.object(at: count, depth: 1)) : .string(types.reference(at: count))
    }

    private func parameters() -> JSONValue {
        let parameters = dice.names(1...3).enumerated().map { position, name -> (String, JSONValue) in
            let scalar = dice.pick(RandomTypes.scalars.dropLast(2))
            var parameter: JSONObject = dice.pick([
                ["type": .string(scalar.type)], ["type": "\(scalar.type)?"], types.enumeration(),
                ["type": .string(scalar.type), "default": scalar.value], ["type": "date?", "transform": "day"],
                ["type": "list<\(scalar.type)>?", "style": dice.pick(["repeat", "comma", "brackets", "pipe"])],
            ])
            parameter["from"] = "q\(position)"
            return (name, .object(parameter))
        }
        return .object(JSONObject(parameters))
    }
}
