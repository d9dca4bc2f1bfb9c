import RestGenJSON

/// Random types and fields, which may refer to each other in circles.
struct RandomTypes {
    static let transformers: JSONValue = ["day": ["date": "dd/MM/yyyy"], "yes-no": ["map": ["Y": true, "N": false]]]
    /// Each with a value of it.
    static let scalars: [(type: String, value: JSONValue)] = [
        ("string", "a \"b\" \\(c)\n"), ("bool", true), ("int", -7), ("int64", 9_007_199_254_740_993), ("double", 1e21),
        ("decimal", 0.1), ("datetime", "2024-02-29T09:30:00.25+01:00"), ("date", "2024-02-29"),
        ("url", "https://a.example/b?c=d"), ("uuid", "123e4567-e89b-12d3-a456-426614174000"), ("data", "AAEC"),
        ("json", ["a": [1, .null]]),
    ]
    private static let transformed: [(type: String, transform: JSONValue)] = [
        ("datetime", "epochSeconds"), ("datetime", "epochMilliseconds"), ("int", "intString"), ("bool", "intBool"),
        ("double", "doubleString"), ("decimal", "decimalString"), ("list<string>", "commaList"), ("date", "day"),
        ("list<int>", ["commaList", "intString"]), ("data", "base64url"), ("bool", "yes-no"), ("map<date>", "day"),
    ]

    let dice: SchemaDice
    /// Every type and resource. One may hold those before it outright, and any in an optional or a collection.
    let names: [String]

    func definition(at index: Int) -> JSONObject {
        var definition = dice.some(of: ["doc": dice.text(), "deprecated": true], oneIn: 6)
        switch dice.number(0...5) {
        case 0: definition += enumeration()
        case 1: definition += union(at: index)
        default: definition += object(at: index)
        }
        return definition
    }

    func object(at index: Int, depth: Int = 0) -> JSONObject {
        let keys = dice.names(depth == 0 ? 1...6 : 0...2).filter { $0 != "id" }
        var object: JSONObject = [
            "fields": .object(JSONObject(keys.enumerated().map { ($1, field($0, at: index, depth: depth)) }))
        ]
        object += dice.some(of: ["extra": dice.pick(["json", "int", "list<string>"])], oneIn: 6)
        if depth == 0, let key = keys.first, dice.oneIn(3) {
            object["recipes"] = [dice.pick(["old", "default", "2nd"]): [key: dice.pick(["moved.here", "row[1]"])]]
        }
        return object
    }

    func reference(at index: Int) -> String {
        let any = dice.oneIn(2) ? dice.pick(names) : dice.pick(Self.scalars).type
        let earlier = index > 0 ? dice.pick(Array(names[..<index])) : "string"
        return dice.pick([earlier, earlier, any + "?", any + "?", "list<\(any)>", "map<\(any)>", "list<map<\(any)?>>?"])
    }

    func enumeration() -> JSONObject {
        let cases = dice.names(1...4)
        let numbered = JSONObject(cases.enumerated().map { ($1, .number(JSONNumber($0 - 1))) })
        return [
            "enum": dice.oneIn(3) ? .object(numbered) : .array(cases.map(JSONValue.string)),
            "closed": .bool(dice.oneIn(2)),
        ]
    }

    private func union(at index: Int) -> JSONObject {
        let variants = dice.names(1...3).enumerated().map { position, name -> (String, JSONValue) in
            if dice.oneIn(2) { return (name, .object(object(at: position == 0 ? index : names.count, depth: 1))) }
            return (name, .string(dice.pick(["string", "int", "bool", "list<\(dice.pick(names))>"])))
        }
        var union = dice.some(of: variants.contains { $1.object != nil } ? ["tag": "the tag"] : [:], oneIn: 2)
        union["oneOf"] = .object(JSONObject(variants))
        return union
    }

    private func field(_ position: Int, at index: Int, depth: Int) -> JSONValue {
        var field = dice.some(of: ["doc": dice.text(), "deprecated": dice.pick([true, "use \"b\"\n"])], oneIn: 8)
        let mark = dice.pick(["", "", "?"])
        switch dice.number(0...9) {
        case 0...2:
            let scalar = dice.pick(Self.scalars)
            let (type, value): (String, JSONValue) = dice.pick([
                scalar, scalar, ("list<\(scalar.type)>", [scalar.value]), ("map<\(scalar.type)>", ["k": scalar.value]),
            ])
            field["type"] = .string(type + mark)
            field += dice.some(of: ["default": value, "example": value], oneIn: 2)
        case 3:
            let (type, transform) = dice.pick(Self.transformed)
            field += ["type": .string(type + mark), "transform": transform]
        case 4:
            field += dice.pick([
                ["type": "int", "min": -3, "max": 90], ["type": "string", "minLength": 2, "pattern": "^[a-c]+\\d$"],
                ["type": "list<int>", "lossy": true, "maxLength": 2], ["type": "url?", "transform": "emptyAsNull"],
                ["type": "string?", "sendsNull": "always"], ["type": "int?", "sendsNull": "explicit"],
            ])
        case 5 where depth < 2:
            field += dice.oneIn(2) ? enumeration() : object(at: index, depth: depth + 1)
            field["optional"] = .bool(mark == "?")
        default: field["type"] = .string(reference(at: index))
        }
        if dice.oneIn(4) {
            field["from"] = .string(
                dice.pick(["in\(position).a.b", "shared.k\(position)", "at\(position)[0].x", "k\\.\(position)"]))
        }
        return .object(field)
    }
}

extension JSONObject {
    static func += (left: inout JSONObject, right: JSONObject) {
        for (key, value) in right { left[key] = value }
    }
}
