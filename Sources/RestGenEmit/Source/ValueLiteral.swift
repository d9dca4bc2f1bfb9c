import RestGenJSON
import RestGenSchema

/// Spells a value of the schema, given in wire form, as a Swift expression whose type the context supplies.
struct ValueLiteral {
    let names: SwiftNames

    /// Nil if the value has no spelling.
    func expression(for value: JSONValue, as type: TypeReference) -> String? { spell(value, as: type, enclosing: []) }

    /// Reports an error at `location` if the value has no spelling.
    func expression(for value: JSONValue, as type: TypeReference, at location: SourceLocation) -> String {
        if let text = spell(value, as: type, enclosing: []) { return text }
        let message =
            "this value cannot be written in Swift: it holds a transformed field, a hand-written type, or itself"
        names.diagnostics.append(Diagnostic(.error, message, at: location))
        return "nil"
    }

    /// `enclosing` holds the fields whose own defaults are being spelled, to find one that contains itself.
    private func spell(_ value: JSONValue, as type: TypeReference, enclosing: Set<SourceLocation>) -> String? {
        switch type {
        case .optional(let wrapped):
            return value.isNull ? "nil" : spell(value, as: wrapped, enclosing: enclosing)
        case .scalar(let scalar):
            return Self.spell(value, as: scalar)
        case .list(let item):
            return Self.all(value.array) { spell($0, as: item, enclosing: enclosing) }.map { "[\($0)]" }
        case .map(let item):
            return Self.dictionary(value.object) { spell($0, as: item, enclosing: enclosing) }
        case .custom:
            return nil
        case .named(let id):
            switch names.api[id].definition {
            case .alias(let target): return spell(value, as: target, enclosing: enclosing)
            case .enumeration(let enumeration): return spell(value, as: enumeration, id)
            case .object(let object): return spell(value, as: object, id, enclosing: enclosing)
            case .union(let union): return spell(value, as: union, id, enclosing: enclosing)
            }
        }
    }

    private func spell(_ value: JSONValue, as enumeration: EnumType, _ id: TypeID) -> String? {
        if let index = enumeration.cases.firstIndex(where: { $0.value == value }) {
            let name = Identifier.escaped(names.members(of: id)[index])
            return name == "some" ? "\(names.types[id]).some" : "." + name
        }
        guard !enumeration.isClosed, let raw = Self.spell(value, as: enumeration.isInteger ? .int : .string) else {
            return nil
        }
        return "\(names.types[id])(rawValue: \(raw))"
    }

    private func spell(_ value: JSONValue, as object: ObjectType, _ id: TypeID, enclosing: Set<SourceLocation>)
        -> String?
    {
        guard value.object != nil || value.array != nil else { return nil }
        var arguments: [String] = []
        for (field, name) in zip(object.fields, names.members(of: id)) where field.isOnModel {
            if let member = value[field.path], !member.isNull || field.type.isOptional || field.defaultValue == nil {
                guard field.transform == nil, let text = spell(member, as: field.type, enclosing: enclosing) else {
                    return nil
                }
                arguments.append("\(name): \(text)")
            } else if let fallback = field.defaultValue {
                if names.spelledDefaults.contains(field.location) { continue }
                guard !enclosing.contains(field.location),
                    spell(fallback, as: field.type, enclosing: enclosing.union([field.location])) != nil
                else { return nil }
                names.spelledDefaults.insert(field.location)
            } else if !field.type.isOptional {
                return nil
            }
        }
        if let extra = object.extra, let members = value.object {
            let declared = Set(object.fields.compactMap(\.path.steps.first))
            let rest = JSONObject(members.filter { !declared.contains(.key($0.key)) }.map { ($0.key, $0.value) })
            guard let text = spell(.object(rest), as: .map(extra), enclosing: enclosing) else { return nil }
            arguments.append("\(names.extraName(of: id)): \(text)")
        }
        return "\(names.types[id])(\(arguments.joined(separator: ", ")))"
    }

    private func spell(_ value: JSONValue, as union: UnionType, _ id: TypeID, enclosing: Set<SourceLocation>) -> String?
    {
        let (chosen, _) = ValueChecker.run(as: .client, types: names.blueprint.definition) { checker -> Int? in
            if case .variant(let index, _, _) = try checker.check(value, as: .named(id.index)) { index } else { nil }
        }
        guard let index = chosen ?? nil else { return "\(names.types[id]).unknown(\(Self.json(value)))" }
        let name = Identifier.escaped(names.members(of: id)[index])
        return spell(value, as: union.variants[index].type, enclosing: enclosing).map {
            "\(names.types[id]).\(name)(\($0))"
        }
    }

    private static func spell(_ value: JSONValue, as scalar: ScalarType) -> String? {
        let text = value.string.map(StringLiteral.quoted)
        switch scalar {
        case .string: return text
        case .bool: return value.bool.map(String.init)
        case .int, .int64: return value.number?.int64.map(String.init)
        case .double: return value.double.map { abs($0) < .leastNormalMagnitude ? "0" : $0.description }
        case .decimal:
            let number = value.number ?? value.string.flatMap(JSONNumber.init(loosely:))
            return number?.int64.map(String.init) ?? number?.decimal.map { "RESTLiteral.decimal(\"\($0)\")" }
        case .datetime: return value.string.flatMap { Timestamp($0) }.map { "RESTLiteral.time(\"\($0)\")" }
        case .date: return text.map { "RESTLiteral.date(\($0))" }
        case .url: return text.map { "RESTLiteral.url(\($0))" }
        case .uuid: return text.map { "RESTLiteral.uuid(\($0))" }
        case .data: return text.map { "RESTLiteral.data(\($0))" }
        case .file: return spell(value, as: .data).map { "RESTFile(data: \($0))" }
        case .json: return json(value)
        }
    }

    private static func json(_ value: JSONValue) -> String {
        switch value {
        case .null: "JSONValue.null"
        case .bool(let flag): String(flag)
        case .string(let text): StringLiteral.quoted(text)
        case .number(let number): number.int64.map(String.init) ?? "(try? JSONValue(parsing: \"\(number)\")) ?? 0"
        case .array(let items): "JSONValue.array([\(all(items, json) ?? "")])"
        case .object(let members): "JSONValue.object(\(dictionary(members, json) ?? "[:]"))"
        }
    }

    private static func dictionary(_ members: JSONObject?, _ spell: (JSONValue) -> String?) -> String? {
        all(members.map(Array.init)) { member in
            spell(member.value).map { "\(StringLiteral.quoted(member.key)): \($0)" }
        }
        .map { $0.isEmpty ? "[:]" : "[\($0)]" }
    }

    private static func all<Item>(_ items: [Item]?, _ spell: (Item) -> String?) -> String? {
        guard let items else { return nil }
        let texts = items.compactMap(spell)
        return texts.count == items.count ? texts.joined(separator: ", ") : nil
    }
}
