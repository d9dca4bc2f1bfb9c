import RestGenJSON

extension Blueprint {
    /// The newest format. Apps keep the text of older ones in their sources, so each must stay readable.
    package static let version: Int = 1

    /// The stored form. A member that has its usual value is left out.
    package var json: JSONValue {
        .members([
            "version": .whole(Self.version), "name": .string(name),
            "basePath": basePath.isEmpty ? nil : .string(basePath), "types": .array(types.map { $0.json }),
            "resources": .array(resources.map { $0.json }), "routes": .array(routes.map { $0.json }),
        ])
    }
}

/// The members of a literal that are not nil.
private struct PresentMembers: ExpressibleByDictionaryLiteral {
    var object: JSONObject = JSONObject()

    init(dictionaryLiteral pairs: (String, JSONValue?)...) { add(pairs, count: pairs.count) }

    /// Takes a pointer, since a loop over an array is slow in the plugin's unoptimised tool.
    private mutating func add(_ pairs: UnsafePointer<(String, JSONValue?)>, count: Int) {
        var index = 0
        while index < count {
            if let value = pairs[index].1 { object[pairs[index].0] = value }
            index += 1
        }
    }
}

extension JSONValue {
    static func whole(_ number: Int) -> JSONValue { .number(JSONNumber(number)) }

    fileprivate static func members(_ members: PresentMembers) -> JSONValue { .object(members.object) }

    fileprivate static func text(_ text: String?) -> JSONValue? { text.map(JSONValue.string) }
    fileprivate static func flag(_ isSet: Bool) -> JSONValue? { isSet ? .bool(true) : nil }
    fileprivate static func list(_ items: [JSONValue]) -> JSONValue? { items.isEmpty ? nil : .array(items) }
}

extension JSONPath {
    fileprivate var json: JSONValue {
        if steps.count == 1, case .key(let key) = steps[0] { return .string(key) }
        return .array(
            steps.map { step in
                switch step {
                case .key(let key): .string(key)
                case .index(let index): .whole(index)
                }
            })
    }
}

extension PathTemplate {
    /// Literals and placeholders by turns, starting with a literal.
    fileprivate var json: JSONValue {
        var items: [JSONValue] = []
        for part in parts {
            switch part {
            case .literal(let text): items.append(.string(text))
            case .placeholder(let name): items += items.count % 2 == 0 ? ["", .string(name)] : [.string(name)]
            }
        }
        return .array(items)
    }
}

extension Shape {
    fileprivate var json: JSONValue {
        switch self {
        case .scalar(let scalar): .string(scalar.rawValue)
        case .optional(.scalar(let scalar)): .string(scalar.rawValue + "?")
        case .named(let index): .whole(index)
        case .list(let item): .members(["list": item.json])
        case .map(let item): .members(["map": item.json])
        case .optional(let item): .members(["optional": item.json])
        case .coded(let codec, let inner): .members(["codec": codec.json, "of": inner.json])
        }
    }
}

extension Codec {
    /// The codecs that take no argument, by their stored names.
    package static let named: [(name: String, codec: Codec)] = [
        ("epochSeconds", .epochSeconds), ("epochMilliseconds", .epochMilliseconds), ("decimalString", .decimalString),
        ("intString", .intString), ("doubleString", .doubleString), ("intBool", .intBool), ("commaList", .commaList),
        ("emptyAsNull", .emptyAsNull), ("base64url", .base64url),
    ]

    fileprivate var json: JSONValue {
        switch self {
        case .day(let format): .members(["day": .string(format)])
        case .instant(let format): .members(["instant": .string(format)])
        case .table(let pairs):
            .members(["table": .array(pairs.map { .members(["wire": $0.wire, "value": $0.value]) })])
        default: .text(Self.named.first { $0.codec == self }?.name) ?? .null
        }
    }
}

extension Blueprint.Definition {
    fileprivate var json: JSONValue {
        switch self {
        case .object(let object):
            let recipes = object.recipes.sorted { $0.key < $1.key }.map {
                JSONValue.members(["name": .string($0.key), "fields": .array($0.value.map { $0.json })])
            }
            return .members([
                "name": .string(object.name), "fields": .array(object.fields.map { $0.json }),
                "extra": object.extra?.json,
                "recipes": .list(recipes),
            ])
        case .enumeration(let values, let isClosed):
            return .members(["enum": .array(values), "closed": .flag(isClosed)])
        case .union(let variants, let tag):
            let items = variants.map { JSONValue.members(["name": .string($0.name), "shape": $0.shape.json]) }
            return .members(["oneOf": .array(items), "tag": .text(tag)])
        }
    }
}

extension Blueprint.Field {
    fileprivate var json: JSONValue {
        let sides = (isOnModel ? "m" : "") + (isOnDraft ? "d" : "") + (isOnPatch ? "p" : "")
        return .members([
            "name": .string(name), "path": path == JSONPath(key: name) ? nil : path.json, "shape": shape.json,
            "default": defaultValue, "example": example, "on": .text(sides == "mdp" ? nil : sides),
            "commas": .flag(usesCommas),
            "min": constraints.min.map(JSONValue.number), "max": constraints.max.map(JSONValue.number),
            "minLength": constraints.minLength.map(JSONValue.whole),
            "maxLength": constraints.maxLength.map(JSONValue.whole), "pattern": .text(constraints.pattern?.source),
            "unique": .flag(constraints.isUnique),
        ])
    }
}

extension Blueprint.Filter {
    fileprivate var json: JSONValue {
        .members([
            "name": .string(name), "field": .text(field == name ? nil : field), "assumed": .text(assumed),
            "all": .text(all),
        ])
    }
}

extension Blueprint.Resource {
    fileprivate var json: JSONValue {
        let links = parents.map {
            JSONValue.members([
                "name": .string($0.name), "resource": .whole($0.resource), "foreignKey": .string($0.foreignKey),
                "onDelete": .string($0.onDelete.rawValue), "hasOne": .flag($0.hasOneChild),
            ])
        }
        let order = sort.map {
            JSONValue.members([
                "parameter": .string($0.parameter), "direction": .text($0.directionParameter),
                "options": .array($0.options.map { $0.json }),
            ])
        }
        let seeds: JSONValue? =
            switch fixtures {
            case .records(let records)?: .array(records)
            case .count(let count)?: .whole(count)
            case nil: nil
            }
        return .members([
            "name": .string(name), "swiftName": .text(swiftName == name ? nil : swiftName),
            "plural": .string(pluralName), "type": .whole(type), "path": path.json, "key": .text(key),
            "placeholderKey": placeholderKey, "parents": .list(links), "filters": .list(filters.map { $0.json }),
            "sort": order, "fixtures": seeds,
        ])
    }
}

extension Blueprint.Route {
    fileprivate var json: JSONValue {
        let (word, parent): (String, Int?) =
            switch kind {
            case .action(let action): (action.rawValue, nil)
            case .nestedList(let parent): ("nestedList", parent)
            case .nestedCreate(let parent): ("nestedCreate", parent)
            case .custom: ("custom", nil)
            }
        let slots = placeholders.map {
            JSONValue.members(["name": .string($0.name), "shape": $0.shape.json, "role": .string($0.role.rawValue)])
        }
        let parameters = query.map {
            JSONValue.members(["name": .string($0.name), "shape": $0.shape.json, "commas": .flag($0.usesCommas)])
        }
        let errors = JSONValue.members([
            "at": fieldErrors.path?.json, "field": fieldErrors.item?.field.json,
            "message": fieldErrors.item?.message.json,
        ])
        return .members([
            "name": .string(name), "kind": .text(word == name ? nil : word), "parent": parent.map(JSONValue.whole),
            "resource": resource.map(JSONValue.whole), "method": .string(method), "path": path.json,
            "placeholders": .list(slots), "query": .list(parameters), "body": body?.json, "result": result?.json,
            "auth": auth.json, "error": errorShape?.json, "fieldErrors": errors.object?.isEmpty == true ? nil : errors,
            "validationStatus": validationStatus == 422 ? nil : .whole(validationStatus),
            "status": status == 200 ? nil : .whole(status), "example": example,
        ])
    }
}

extension Blueprint.Body {
    fileprivate var json: JSONValue {
        .members([
            "shape": shape.json, "part": .string(part.rawValue),
            "encoding": .text(encoding == .json ? nil : encoding.rawValue), "envelope": envelope?.json,
            "recipe": .text(recipe),
        ])
    }
}

extension Blueprint.Reply {
    fileprivate var json: JSONValue {
        let pages = pagination.map {
            JSONValue.members([
                "style": .string($0.style.rawValue), "parameter": .string($0.parameter),
                "size": .text($0.sizeParameter), "next": $0.next?.json, "more": $0.more?.json, "total": $0.total?.json,
                "pageSize": $0.pageSize.map(JSONValue.whole),
            ])
        }
        return .members([
            "shape": shape.json, "envelope": envelope?.json, "pagination": pages, "raw": .flag(isRaw),
            "recipe": .text(recipe),
        ])
    }
}

extension Pagination.Source {
    fileprivate var json: JSONValue {
        switch self {
        case .body(let path): path.json
        case .header(let name): .members(["header": .string(name)])
        }
    }
}

extension RouteAuth {
    fileprivate var json: JSONValue? {
        guard let scheme else { return nil }
        let (kind, name, prefix): (String, String?, String?) =
            switch scheme {
            case .basic: ("basic", nil, nil)
            case .bearer: ("bearer", nil, nil)
            case .header(let name, let prefix): ("header", name, prefix)
            case .query(let name): ("query", name, nil)
            }
        return .members([
            "kind": .string(kind), "name": .text(name), "prefix": .text(prefix),
            "optional": .flag(self == .optional(scheme)),
        ])
    }
}
