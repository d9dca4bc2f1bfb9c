import RestGenJSON

/// A value with a stored form.
protocol Storable {
    init(_ stored: StoredValue) throws
    /// Nil leaves the member out.
    func json(_ labels: StoredLabels) -> JSONValue?
}

extension Storable where Self: RawRepresentable<String> {
    init(_ stored: StoredValue) throws {
        self = try stored.require(Self(rawValue: String(stored)), "a known word, not \(stored.json ?? .null)")
    }

    func json(_ labels: StoredLabels) -> JSONValue? { .string(rawValue) }
}

extension Optional: Storable where Wrapped: Storable {
    init(_ stored: StoredValue) throws { self = stored.json == nil ? .none : .some(try Wrapped(stored)) }
    func json(_ labels: StoredLabels) -> JSONValue? { self?.json(labels) }
}

extension Array: Storable where Element: Storable {
    init(_ stored: StoredValue) throws { self = stored.json == nil ? [] : try stored.items().map(Element.init) }
    func json(_ labels: StoredLabels) -> JSONValue? {
        let items = compactMap { $0.json(labels) }
        return items.isEmpty ? nil : .array(items)
    }
}

extension Bool: Storable {
    init(_ stored: StoredValue) throws { self = try stored.require((stored.json ?? false).bool, "true or false") }
    func json(_ labels: StoredLabels) -> JSONValue? { self ? .bool(true) : nil }
}

extension String: Storable {
    init(_ stored: StoredValue) throws { self = try stored.require(stored.json?.string, "a string") }
    func json(_ labels: StoredLabels) -> JSONValue? { .string(self) }
}

extension Int: Storable {
    init(_ stored: StoredValue) throws {
        self = try stored.require(stored.json?.int.flatMap { $0 < 0 ? nil : $0 }, "a whole number from 0")
    }

    func json(_ labels: StoredLabels) -> JSONValue? { .number(JSONNumber(self)) }
}

extension JSONValue: Storable {
    init(_ stored: StoredValue) throws { self = try stored.require(stored.json, "present") }
    func json(_ labels: StoredLabels) -> JSONValue? { self }
}

extension JSONNumber: Storable {
    init(_ stored: StoredValue) throws { self = try stored.require(stored.json?.number, "a number") }
    func json(_ labels: StoredLabels) -> JSONValue? { .number(self) }
}

/// A key, or a list of keys and indices.
extension JSONPath: Storable {
    init(_ stored: StoredValue) throws {
        let items = stored.json?.string == nil ? try stored.items() : [stored]
        guard (1...Self.stepLimit).contains(items.count) else { throw stored.expected("1 to \(Self.stepLimit) steps") }
        self.init(
            steps: try items.map { item in
                let index = item.json?.int.flatMap { $0.magnitude <= Self.indexLimit ? Step.index($0) : nil }
                return try item.require(item.json?.string.map(Step.key) ?? index, "a key or a small index")
            })
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        let items: [JSONValue] = steps.map {
            switch $0 {
            case .key(let key): .string(key)
            case .index(let index): .number(JSONNumber(index))
            }
        }
        return items.count == 1 && items[0].string != nil ? items[0] : .array(items)
    }
}

extension PathTemplate: Storable {
    init(_ stored: StoredValue) throws {
        let bytes = try String(stored).utf8
        let texts = bytes.split(omittingEmptySubsequences: false) { $0 == 0x7B || $0 == 0x7D }
            .map { String(decoding: $0, as: UTF8.self) }
        self.init([])
        for (index, text) in texts.enumerated() {
            if index % 2 == 0 { append(.literal(text)) } else { append(placeholder: text) }
        }
        guard bytes.first == 0x2F, Set(placeholders).count == texts.count / 2 else {
            throw stored.expected("a path that starts with '/' and repeats no placeholder")
        }
    }

    func json(_ labels: StoredLabels) -> JSONValue? { .string(description) }
}

extension TextPattern: Storable {
    init(_ stored: StoredValue) throws { self = try stored.require(try? TextPattern(String(stored)), "a pattern") }
    func json(_ labels: StoredLabels) -> JSONValue? { .string(source) }
}

/// The name of a scalar or a type, perhaps with `?`; else an object that says what holds it.
extension Shape: Storable {
    init(_ stored: StoredValue) throws {
        if let text = stored.json?.string {
            let name = text.hasSuffix("?") ? String(text.dropLast()) : text
            let known = ScalarType(rawValue: name).map(Shape.scalar) ?? stored.labels.indices[name].map(Shape.named)
            self = try stored.require(known, "a known type, not \(JSONValue.string(text))")
            if name != text { self = .optional(self) }
            return
        }
        switch stored.json?.object?.keys.first {
        case "list": self = .list(try Shape(stored["list"]))
        case "map": self = .map(try Shape(stored["map"]))
        case "optional": self = .optional(try Shape(stored["optional"]))
        default: self = try .coded(Codec(stored["codec"]), Shape(stored["of"]))
        }
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        switch self {
        case .scalar(let scalar): .string(scalar.rawValue)
        case .named(let type): .string(labels.names[type])
        case .list(let item): item.json(labels).map { ["list": $0] }
        case .map(let item): item.json(labels).map { ["map": $0] }
        case .optional(let inner): inner.json(labels).map { $0.string.map { .string($0 + "?") } ?? ["optional": $0] }
        case .coded(let codec, let inner): .members(["codec": codec.json(labels), "of": inner.json(labels)])
        }
    }
}

extension Codec: Storable {
    init(_ stored: StoredValue) throws {
        switch stored.json?.object?.keys.first {
        case "day": self = .day(format: try String(stored["day"]))
        case "instant": self = .instant(format: try String(stored["instant"]))
        case "table": self = .table(try [Pair](stored["table"]))
        default: self = try stored.require(Self.named.first { $0.name == stored.json?.string }?.codec, "a known codec")
        }
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        if case .day(let format) = self { return ["day": .string(format)] }
        if case .instant(let format) = self { return ["instant": .string(format)] }
        if case .table(let pairs) = self { return ["table": pairs.json(labels) ?? []] }
        return Self.named.first { $0.codec == self }.map { .string($0.name) }
    }
}

extension Pagination.Source: Storable {
    init(_ stored: StoredValue) throws {
        self = stored.json?.object == nil ? .body(try JSONPath(stored)) : .header(try String(stored["header"]))
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        switch self {
        case .body(let path): path.json(labels)
        case .header(let name): ["header": .string(name)]
        }
    }
}

extension Blueprint.Resource.Fixtures: Storable {
    init(_ stored: StoredValue) throws { self = try stored.json?.array.map(Self.records) ?? .count(Int(stored)) }

    func json(_ labels: StoredLabels) -> JSONValue? {
        switch self {
        case .records(let records): .array(records)
        case .count(let count): count.json(labels)
        }
    }
}

extension Blueprint.Route.Kind: Storable {
    init(_ stored: StoredValue) throws {
        switch stored.json?.object?.keys.first {
        case "nestedList": self = .nestedList(parent: try Int(stored["nestedList"]))
        case "nestedCreate": self = .nestedCreate(parent: try Int(stored["nestedCreate"]))
        default: self = stored.json == "custom" ? .custom : .action(try Action(stored))
        }
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        switch self {
        case .action(let action): action.json(labels)
        case .nestedList(let parent): .members(["nestedList": parent.json(labels)])
        case .nestedCreate(let parent): .members(["nestedCreate": parent.json(labels)])
        case .custom: "custom"
        }
    }
}

extension AuthScheme: Storable {
    init(_ stored: StoredValue) throws {
        self =
            switch try String(stored["kind"]) {
            case "basic": .basic
            case "bearer": .bearer
            case "header": try .header(name: String(stored["name"]), prefix: String(stored["prefix"]))
            case "query": .query(name: try String(stored["name"]))
            case "cookie": .cookie(name: try String(stored["name"]))
            case "anyOf": .anyOf(try [AuthScheme](stored["choices"]))
            default: throw stored["kind"].expected("a known kind of credentials")
            }
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        switch self {
        case .basic: ["kind": "basic"]
        case .bearer: ["kind": "bearer"]
        case .header(let name, let prefix): ["kind": "header", "name": .string(name), "prefix": .string(prefix)]
        case .query(let name): ["kind": "query", "name": .string(name)]
        case .cookie(let name): ["kind": "cookie", "name": .string(name)]
        case .anyOf(let choices): .members(["kind": "anyOf", "choices": choices.json(labels)])
        }
    }
}

extension RouteAuth: Storable {
    init(_ stored: StoredValue) throws {
        let scheme: AuthScheme? = stored.json == nil ? nil : try AuthScheme(stored)
        self = try scheme.map { try Bool(stored["optional"]) ? .optional($0) : .required($0) } ?? .none
    }

    func json(_ labels: StoredLabels) -> JSONValue? {
        scheme.flatMap { $0.json(labels)?.adding(["optional": .flag(self == .optional($0))]) }
    }
}

extension Action: Storable {}
extension FormDialect: Storable {}
extension ListStyle: Storable {}
extension Pagination.Style: Storable {}
extension Blueprint.Body.Encoding: Storable {}
extension Blueprint.Body.Part: Storable {}
extension Blueprint.Field.Only: Storable {}
extension Blueprint.Field.Presence: Storable {}
extension Blueprint.Parent.OnDelete: Storable {}
extension Blueprint.Placeholder.Role: Storable {}
