import RestGenJSON

/// Judges JSON against shapes. It finds faults and picks variants; it never makes a value up.
package struct ValueChecker {
    /// Whose eyes a value is read with.
    package enum Reader {
        /// A value written in a schema, where an unknown key, an unlisted value or an unknown tag is a slip.
        case schema
        /// A request's JSON. Constraints hold, and read-only fields may be left out.
        case server
        /// As `server`, but every scalar may be text, as in a form or a query.
        case form
        /// A reply, as a generated client reads it: no constraints, and a union keeps what fits no variant.
        case client
    }

    /// Another spelling of the value at a path, to try where it does not fit the shape.
    package typealias Respelling = ([JSONPath.Step], Shape) -> JSONValue?

    package private(set) var faults: [ValueFault] = []
    /// For a schema, the places whose values no model keeps, and why.
    package private(set) var unread: [(path: [JSONPath.Step], reason: String)] = []

    let reader: Reader
    let definition: (Int) -> Blueprint.Definition
    var respelling: Respelling?
    var nesting: Nesting
    var path: [JSONPath.Step] = []
    var trial: VariantTrial?
    var choices: [VariantTrial.Place: (given: JSONValue, best: VariantTrial?)] = [:]
    private var owner: ValueFault.Owner?

    /// A variant is told by the kind of its value, so on trial a decimal has only the spelling that it is written in.
    private var isStrict: Bool { trial != nil && reader != .form && respelling == nil }

    /// Runs `checks` on a stack that is deep enough. They may run twice. The result is nil if they gave up.
    package static func run<Value>(
        as reader: Reader, types: @escaping (Int) -> Blueprint.Definition, respelling: Respelling? = nil,
        _ checks: (inout ValueChecker) throws -> Value
    ) -> (result: Value?, faults: [ValueFault]) {
        do {
            return try DeepRecursion.run { nesting in
                var checker = ValueChecker(
                    reader: reader, definition: types, respelling: reader == .client ? { _, _ in nil } : respelling,
                    nesting: nesting)
                return (try checks(&checker), checker.faults)
            }
        } catch {
            return (nil, [error as? ValueFault ?? ValueFault(path: [], reason: .tooDeep)])
        }
    }

    /// - Parameter tags: Keys of `value` that enclosing unions have read.
    package mutating func check(_ value: JSONValue, as shape: Shape, tags: [String] = []) throws -> CheckedValue {
        let isText = reader == .form
        let value = (reader == .client && respelling != nil ? plainlyMeant(by: value, as: shape) : nil) ?? value
        switch shape {
        case .optional(let wrapped):
            let isEmptyText = isText && value == "" && wrapped != .scalar(.string) && !wrapped.isList
            return value.isNull || isEmptyText ? .plain(.null) : try check(value, as: wrapped, tags: tags)
        case .scalar(let scalar):
            return spellings(of: value, as: shape) { read($0, as: scalar) }.map(CheckedValue.plain)
                ?? fail(.scalar(scalar, isNull: value.isNull))
        case .coded(.emptyAsNull, let inner):
            return value == "" ? .plain(value) : try check(value, as: inner)
        case .coded(let codec, let inner):
            return try check(value, codedBy: codec, as: inner)
        case .list(let item):
            guard let items = value.array ?? (isText ? [value] : nil) else { return fail(.notList) }
            return .list(
                isText && items == [""] ? [] : try items.enumerated().map { try check($1, as: item, at: .index($0)) })
        case .map(let item):
            guard let members = value.object ?? (isText && value == "" ? [:] : nil) else { return fail(.notObject) }
            return .map(
                try members.filter { !tags.contains($0.key) }
                    .map { ($0.key, try check($0.value, as: item, at: .key($0.key))) })
        case .named(let type):
            let outer = nesting
            nesting = try outer.deeper()
            defer { nesting = outer }
            switch definition(type) {
            case .alias(let target): return try check(value, as: target, tags: tags)
            case .enumeration(let enumeration): return check(value, among: enumeration, type)
            case .union(let union): return try check(value, as: union, type, tags: tags)
            case .object(let object): return try check(value, as: object, type, by: object.fields, tags: tags)
            }
        }
    }

    /// Checks an object by these of its fields, which may be a recipe's.
    package mutating func check(
        _ value: JSONValue, as object: Blueprint.Object, _ type: Int, by all: [Blueprint.Field], tags: [String] = []
    ) throws -> CheckedValue {
        let outer = owner
        owner = ValueFault.Owner(type: type, depth: path.count)
        defer { owner = outer }
        var fields = all.filter(\.isOnModel)
        let isArray = RecordLayout.isArray(fields)
        guard isArray ? value.array != nil : value.object != nil else { return fail(isArray ? .notList : .notObject) }
        if reader == .schema {
            let hidden = all.filter { field in !field.isOnModel && !fields.contains { $0.path == field.path } }
            for field in hidden where value[field.path] != nil { drop(field.path.steps, since: "it is write-only") }
            fields += hidden
            findUnknownKeys(in: value, besides: all.map { $0.path.steps[...] }) {
                object.extra != nil || tags.contains($0)
            }
        }
        trial?.keysRead += Self.places(of: fields, in: value)
        let takesReadOnly = reader == .schema || reader == .client
        let values = try values(of: fields, in: value) { $0.isOnModel && (takesReadOnly || !$0.isReadOnly) }
        let extras = try extras(of: object, besides: all, in: value, tags: tags)
        return .object(
            CheckedObject(type: type, name: object.name, fields: fields, given: value, values: values, extras: extras))
    }

    /// The value of each of the fields that `json` has, by name. With `isWhole`, a required one must be there.
    package mutating func values(
        of fields: [Blueprint.Field], in json: JSONValue, isWhole: (Blueprint.Field) -> Bool
    ) throws -> [String: CheckedValue] {
        func isRequired(_ field: Blueprint.Field) -> Bool {
            isWhole(field) && !field.shape.isOptional && field.defaultValue == nil
        }
        // Most variants that do not fit can be told by a missing key, without going into any value.
        if trial != nil, fields.contains(where: { isRequired($0) && json[$0.path] == nil }) { fail(.missing) }
        var values: [String: CheckedValue] = [:]
        for field in fields where trial == nil || faults.isEmpty {
            path += field.path.steps
            defer { path.removeLast(field.path.steps.count) }
            if let value = member(at: field.path, of: json) {
                values[field.name] = try check(value, as: field)
            } else if isRequired(field) {
                fail(.missing)
            }
        }
        return values
    }

    /// The members of `json` that no field reads, if the object keeps them. In a request, null stands for a removal.
    package mutating func extras(
        of object: Blueprint.Object, besides fields: [Blueprint.Field], in json: JSONValue, tags: [String] = []
    ) throws -> [CheckedValue.Member] {
        guard let shape = object.extra, let members = json.object else { return [] }
        let declared = Set(fields.compactMap(\.path.steps.first) + tags.map(JSONPath.Step.key))
        let takesNull = reader == .server || reader == .form
        return try members.filter { !declared.contains(.key($0.key)) }.map {
            ($0.key, takesNull && $0.value.isNull ? .plain(.null) : try check($0.value, as: shape, at: .key($0.key)))
        }
    }

    @discardableResult
    mutating func fail(_ reason: ValueFault.Reason, at steps: [JSONPath.Step] = []) -> CheckedValue {
        if faults.count < 100 { faults.append(ValueFault(path: path + steps, reason: reason, owner: owner)) }
        return .plain(.null)
    }

    /// What a variant makes of the value; nil if it has a fault, which is then forgotten.
    mutating func attempt(_ value: JSONValue, as shape: Shape, tags: [String]) throws -> VariantTrial? {
        let (outerFaults, outerTrial) = (faults, trial)
        defer { (faults, trial) = (outerFaults, outerTrial) }
        (faults, trial) = ([], VariantTrial())
        let checked = try check(value, as: shape, tags: tags)
        trial?.value = checked
        return faults.isEmpty ? trial : nil
    }

    private mutating func check(_ value: JSONValue, as field: Blueprint.Field) throws -> CheckedValue {
        if value.isNull, field.defaultValue != nil { return .plain(.null) }
        let (before, isJoined) = (faults.count, reader == .form && field.style == .comma)
        let items = isJoined ? value.string?.split(separator: ",").map { JSONValue.string(String($0)) } : nil
        let checked = try check(items.map(JSONValue.array) ?? value, as: field.shape)
        if reader == .client {
            let isOnlyItems = faults[before...].allSatisfy { $0.path.count > path.count }
            if field.isLossy, trial == nil, field.shape.isOptional || isOnlyItems { faults.removeSubrange(before...) }
        } else if faults.count == before, field.constraints.areBounding,
            let broken = field.violation(by: checked.json)
        {
            // No other variant of a union may take the value, and no further value may cost as much.
            guard broken.isCertain else { throw ValueFault(path: path, reason: .broken(broken)) }
            fail(.broken(broken))
        }
        return checked
    }

    private mutating func check(_ value: JSONValue, among listed: Blueprint.Enumeration, _ type: Int) -> CheckedValue {
        let meant = reader == .client && respelling != nil ? plainlyMeant(by: value, as: .scalar(listed.scalar)) : nil
        let typed = listed.scalar.read(meant ?? value, isText: reader == .form)
        let known = spellings(of: typed ?? value, as: .named(type)) { listed.values.contains($0) ? $0 : nil }
        guard let result = known ?? (listed.isClosed || reader == .schema ? nil : typed) else {
            return fail(.unlisted(listed.values))
        }
        trial?.enums.append((path, known != nil))
        return .plain(result)
    }

    private mutating func check(_ value: JSONValue, codedBy codec: Codec, as inner: Shape) throws -> CheckedValue {
        let refusesNumber = codec == .decimalString && isStrict
        func reading(_ wire: JSONValue) -> (wire: JSONValue, plain: JSONValue)? {
            refusesNumber && wire.string == nil ? nil : codec.read(wire).map { (wire, $0) }
        }
        let parsed = reader == .form ? value.string.flatMap { try? JSONValue(parsing: $0) } : nil
        guard let (wire, plain) = spellings(of: value, as: .scalar(.string), reading) ?? parsed.flatMap(reading) else {
            return fail(.unreadable(codec, value))
        }
        _ = try check(plain, as: inner)
        return .plain(codec == .decimalString ? codec.write(plain) ?? wire : wire)
    }

    private mutating func check(_ value: JSONValue, as shape: Shape, at step: JSONPath.Step) throws -> CheckedValue {
        path.append(step)
        defer { path.removeLast() }
        return try check(value, as: shape)
    }

    private func read(_ value: JSONValue, as scalar: ScalarType) -> JSONValue? {
        if scalar == .file, reader == .schema { return nil }
        if scalar == .decimal, isStrict, value.number == nil { return nil }
        return scalar.read(value, isText: reader == .form)
    }

    private func spellings<Result>(of value: JSONValue, as shape: Shape, _ read: (JSONValue) -> Result?) -> Result? {
        read(value) ?? respelling?(path, shape).flatMap(read)
    }

    /// Nil if the value is absent; null also if a step on the way is.
    private mutating func member(at path: JSONPath, of json: JSONValue) -> JSONValue? {
        var current = json
        for (position, step) in path.steps.enumerated() where !current.isNull {
            let isKey = if case .key = step { true } else { false }
            guard isKey ? current.object != nil : current.array != nil else {
                fail(.outside(isList: !isKey, levels: path.steps.count - position))
                return nil
            }
            guard let next = current[JSONPath(steps: [step])] else { return nil }
            current = next
        }
        return current
    }

    private mutating func findUnknownKeys(
        in value: JSONValue, besides paths: [ArraySlice<JSONPath.Step>], isKept: (String) -> Bool = { _ in false }
    ) {
        guard !paths.contains(where: \.isEmpty) else { return }
        let branches = Dictionary(grouping: paths) { $0[$0.startIndex] }.mapValues { $0.map { $0.dropFirst() } }
        let keys = branches.keys.compactMap { if case .key(let key) = $0 { key } else { nil } }
        func descend(_ step: JSONPath.Step, _ inner: JSONValue, _ paths: [ArraySlice<JSONPath.Step>]) {
            path.append(step)
            findUnknownKeys(in: inner, besides: paths)
            path.removeLast()
        }
        for (key, member) in value.object ?? [:] where !keys.isEmpty || branches.isEmpty {
            if let inner = branches[.key(key)] {
                descend(.key(key), member, inner)
            } else if !isKept(key) {
                fail(.unknownKey(key, among: keys))
            }
        }
        let items = keys.isEmpty ? value.array ?? [] : []
        for (index, item) in items.enumerated() {
            let inner = [index, index - items.count].flatMap { branches[.index($0)] ?? [] }
            if inner.isEmpty {
                drop([.index(index)], since: "no field reads it")
            } else {
                descend(.index(index), item, inner)
            }
        }
    }

    private mutating func drop(_ steps: [JSONPath.Step], since reason: String) {
        if trial == nil { unread.append((path + steps, reason)) }
    }

    /// How many keys and items of `value` the fields read, counting those on the way to a field too.
    private static func places(of fields: [Blueprint.Field], in value: JSONValue) -> Int {
        let ways = fields.flatMap { field in field.path.steps.indices.map { Array(field.path.steps[...$0]) } }
        return Set(ways).count { value[JSONPath(steps: $0)] != nil }
    }
}
