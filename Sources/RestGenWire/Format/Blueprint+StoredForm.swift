import RestGenJSON

extension Blueprint: StoredObject {
    /// Changes with the stored form. Generated code is made again for a new release, so only one is read.
    package static let version: Int = 2

    /// The stored form. Aliases, and members that have their usual value, are left out.
    package var json: JSONValue {
        json(StoredLabels(types: types.map(\.name), resources: resources.map(\.name))) ?? .null
    }

    /// Reads the stored form. Every index and field name in the result refers to something.
    package init(json: JSONValue) throws {
        guard json["version"]?.int == Self.version else {
            throw BlueprintError(
                "the blueprint has version \(json["version"] ?? .null), but this release of restgen reads version "
                    + "\(Self.version); generate the fixtures again with this release")
        }
        func names(_ key: String) -> [String] { (json[key]?.array ?? []).map { $0["name"]?.string ?? "" } }
        try self.init(
            StoredValue(json: json, labels: StoredLabels(types: names("types"), resources: names("resources"))))
        try checkReferences()
    }

    static var blank: Self { Self(name: "") }

    mutating func list(_ member: inout StoredMembers) {
        var version = Self.version
        member("version", &version)
        member("name", &name)
        member("basePath", &basePath, usually: "")
        member("forms", &forms, usually: .plain)
        member("reasonKey", &reasonKey, usually: "error")
        member("types", &types)
        member("resources", &resources)
        member("routes", &routes)
    }
}

extension Blueprint.Definition: Storable {
    init(_ stored: StoredValue) throws {
        self =
            try stored.json?["enum"] != nil
            ? .enumeration(.init(stored))
            : stored.json?["oneOf"] != nil ? .union(.init(stored)) : .object(.init(stored))
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        switch self {
        case .alias: nil
        case .object(let object): object.json(labels)
        case .enumeration(let enumeration): enumeration.json(labels)
        case .union(let union): union.json(labels)
        }
    }
}

extension Blueprint.Enumeration: StoredObject {
    static var blank: Self { Self(name: "", values: [], isClosed: false) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("enum", &values)
        member("closed", &isClosed)
        member.require("enum", "at least one value", !values.isEmpty)
    }
}

extension Blueprint.Union: StoredObject {
    static var blank: Self { Self(name: "", variants: [], tag: nil) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("tag", &tag)
        member("oneOf", &variants)
        member.require("oneOf", "at least one variant", !variants.isEmpty)
    }
}

extension Blueprint.Variant: StoredObject {
    static var blank: Self { Self(name: "", shape: .scalar(.json)) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("type", &shape)
    }
}

extension Blueprint.Object: StoredObject {
    static var blank: Self { Self(name: "", fields: []) }

    mutating func list(_ member: inout StoredMembers) {
        var named = recipes.sorted { $0.key < $1.key }.map { Self(name: $0.key, fields: $0.value) }
        member("name", &name)
        member("fields", &fields)
        member("extra", &extra)
        member("recipes", &named)
        member.require("fields", "free of repeated names", Set(fields.map(\.name)).count == fields.count)
        for recipe in named { recipes[recipe.name] = recipe.fields }
    }
}

extension Blueprint.Field: StoredObject {
    static var blank: Self { Self(name: "", path: JSONPath(steps: []), shape: .scalar(.json)) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("from", &path, usually: JSONPath(key: name))
        member("type", &shape)
        member("default", &defaultValue)
        member("example", &example)
        member("readOnly", &isReadOnly)
        member("supplied", &isAlwaysSupplied)
        member("writeOnly", &isWriteOnly)
        member("only", &only)
        member("onDraft", &onDraft)
        member("serverDefault", &serverDefault)
        member("lossy", &isLossy)
        member("style", &style)
        member("xml", &xml, usually: XMLNaming())
        member("min", &constraints.min)
        member("max", &constraints.max)
        member("minLength", &constraints.minLength)
        member("maxLength", &constraints.maxLength)
        member("pattern", &constraints.pattern)
        member("unique", &constraints.isUnique)
        member.require("maxLength", "at least minLength", constraints.maxLength ?? .max >= constraints.minLength ?? 0)
    }
}

extension Codec.Pair: StoredObject {
    static var blank: Self { Self(wire: .null, value: .null) }

    mutating func list(_ member: inout StoredMembers) {
        member("wire", &wire)
        member("value", &value)
    }
}

extension Blueprint.Resource: StoredObject {
    static var blank: Self { Self(name: "", swiftName: "", pluralName: "", type: 0, path: PathTemplate([]), key: nil) }

    mutating func list(_ member: inout StoredMembers) {
        var model = Shape.named(type)
        member("name", &name)
        member("swiftName", &swiftName, usually: name)
        member("plural", &pluralName)
        member("type", &model)
        member("path", &path)
        member("key", &key)
        member("placeholderKey", &placeholderKey)
        member("belongsTo", &parents)
        member("associations", &associations)
        member("batch", &batch)
        member("filters", &filters)
        member("sort", &sort)
        member("fixtures", &fixtures)
        if case .named(let index) = model { type = index } else { member.require("type", "a type's name", false) }
        guard case .count(let count)? = fixtures else { return }
        member.require("fixtures", "a smaller number", count <= (key == nil ? 1 : Self.fixtureLimit))
    }
}

extension Blueprint.Parent: StoredObject {
    static var blank: Self { Self(name: "", resource: 0, foreignKey: "", onDelete: .restrict) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member.resource(&resource)
        member("foreignKey", &foreignKey)
        member("onDelete", &onDelete)
        member("hasOne", &hasOneChild)
        member("typeField", &typeField)
        member("typeWord", &typeWord)
        member.require("typeWord", "given with typeField", (typeField == nil) == (typeWord == nil))
    }
}

extension Blueprint.Association.Kind: Storable {}

extension Blueprint.Association: StoredObject {
    static var blank: Self { Self(name: "", kind: .belongsTo, resource: 0, foreignKey: "") }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("kind", &kind)
        member.resource(&resource)
        member("foreignKey", &foreignKey)
        member.resource(&join, as: "through")
        member("otherKey", &otherKey)
        member("onDelete", &onDelete, usually: .nullify)
        member("include", &include)
        member("attributes", &attributesField)
    }
}

extension Blueprint.Include: StoredObject {
    static var blank: Self { Self(parameter: "", word: "", style: .comma, path: JSONPath(steps: []), beside: nil) }

    mutating func list(_ member: inout StoredMembers) {
        member("parameter", &parameter)
        member("word", &word)
        member("style", &style, usually: .comma)
        member("at", &path, usually: JSONPath(key: word))
        member("beside", &beside)
    }
}

extension Blueprint.Batch: StoredObject {
    static var blank: Self { Self(parameter: "", style: .comma) }

    mutating func list(_ member: inout StoredMembers) {
        member("parameter", &parameter)
        member("style", &style, usually: .comma)
        member("max", &limit, usually: 100)
    }
}

extension Blueprint.Filter: StoredObject {
    static var blank: Self { Self(name: "", field: "") }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("field", &field, usually: name)
        member("assumed", &assumed)
        member("all", &all)
    }
}

extension Blueprint.Sort: StoredObject {
    static var blank: Self { Self(parameter: "", directionParameter: nil, options: []) }

    mutating func list(_ member: inout StoredMembers) {
        member("parameter", &parameter)
        member("direction", &directionParameter)
        member("by", &options)
    }
}

extension Blueprint.Route: StoredObject {
    static var blank: Self { Self(name: "", kind: .custom, resource: nil, method: "", path: PathTemplate([])) }

    mutating func list(_ member: inout StoredMembers) {
        member.resource(&resource)
        member("name", &name)
        member("kind", &kind, usually: Action(rawValue: name).map(Kind.action) ?? .custom)
        member("method", &method)
        member("path", &path)
        member("params", &placeholders)
        member("query", &query)
        member("body", &body)
        member("returns", &result)
        member("replyHeaders", &replyHeaders)
        member("auth", &auth)
        member("error", &errorShape)
        member("fieldErrors", &fieldErrors.path)
        member("fieldError", &fieldErrors.item)
        member("validationStatus", &validationStatus, usually: 422)
        member("status", &status, usually: 200)
        member("idempotency", &idempotency)
        member("xml", &xml)
        member("example", &example)
        member.require("status", "a status", [status, validationStatus].allSatisfy((100...599).contains))
    }
}

extension Blueprint.Idempotency: StoredObject {
    static var blank: Self { Self(header: "", lifetime: 0) }

    mutating func list(_ member: inout StoredMembers) {
        member("header", &header)
        member("lifetime", &lifetime)
    }
}

extension FieldErrors.Item: StoredObject {
    static var blank: Self { Self(field: JSONPath(steps: []), message: JSONPath(steps: [])) }

    mutating func list(_ member: inout StoredMembers) {
        member("field", &field)
        member("message", &message)
    }
}

extension Blueprint.Placeholder: StoredObject {
    static var blank: Self { Self(name: "", shape: .scalar(.json), role: .other) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("type", &shape)
        member("role", &role)
    }
}

extension Blueprint.Parameter: StoredObject {
    static var blank: Self { Self(name: "", shape: .scalar(.json), style: .repeat) }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("type", &shape)
        member("style", &style, usually: .repeat)
    }
}

extension Blueprint.Body: StoredObject {
    static var blank: Self { Self(shape: .scalar(.json), part: .value) }

    mutating func list(_ member: inout StoredMembers) {
        member("type", &shape)
        member("part", &part, usually: .value)
        member("encoding", &encoding, usually: .json)
        member("parts", &formParts)
        member("envelope", &envelope)
        member("recipe", &recipe)
    }
}

extension Blueprint.FormPart: StoredObject {
    static var blank: Self { Self(name: "") }

    mutating func list(_ member: inout StoredMembers) {
        member("name", &name)
        member("style", &style)
        member("contentType", &contentType)
        member("omitsEmpty", &omitsEmpty)
    }
}

extension Blueprint.Reply: StoredObject {
    static var blank: Self { Self(shape: .scalar(.json)) }

    mutating func list(_ member: inout StoredMembers) {
        member("type", &shape)
        member("envelope", &envelope)
        member("pagination", &pagination)
        member("raw", &isRaw)
        member("stream", &isStream)
        member("flagField", &flagField)
        member("flagParameter", &flagParameter)
        member("mediaType", &mediaType)
        member("recipe", &recipe)
    }
}

extension Pagination: StoredObject {
    static var blank: Self { Self(style: .page, parameter: "") }

    mutating func list(_ member: inout StoredMembers) {
        member("style", &style)
        member("parameter", &parameter)
        member("size", &sizeParameter)
        member("next", &next)
        member("more", &more)
        member("total", &total)
        member("last", &last)
        member("pages", &pages)
        member("items", &items)
        member("inBody", &isInBody)
        member("first", &first)
        member("probesFirst", &probesFirst)
        member.require("first", "0 or 1", first ?? 0 <= 1)
        member("pageSize", &pageSize)
        member.require("pageSize", "at least 1", pageSize != 0)
    }
}
