import Foundation
import RestGenBlueprint
import RestGenRuntime

/// Checks values against shapes, and gives them back as the mock keeps them: with no undeclared key, with defaults
/// filled in, and with null for what is unset.
struct Validator {
    private struct Place: Hashable {
        let path: [JSONPath.Step]
        let type: Int
    }

    private let catalog: Catalog
    /// Whether scalars may be spelled as text, as in a form or a query.
    private let isText: Bool
    private var nesting: Nesting
    private var path: [JSONPath.Step] = []
    private(set) var faults: [Invalid.Fault] = []
    /// What each union inside a union has made of its value, or nil for a misfit. Without these, trials multiply.
    private var trials: [Place: (given: JSONValue, checked: JSONValue?)] = [:]
    private var isInTrial: Bool = false

    /// Runs checks, and throws `Invalid` with all that they find.
    static func run<Value>(_ catalog: Catalog, isText: Bool = false, _ checks: (inout Validator) throws -> Value) throws
        -> Value
    {
        do {
            return try DeepRecursion.run { nesting in
                var validator = Validator(catalog: catalog, isText: isText, nesting: nesting)
                let value = try checks(&validator)
                guard validator.faults.isEmpty else { throw Invalid(validator.faults) }
                return value
            }
        } catch let error as Nesting.TooDeep {
            throw Invalid([Invalid.Fault(path: [], message: "is too deep: \(error)")])
        }
    }

    /// The value of each of the fields that `json` has, by name. With `isWhole`, a required one must be there.
    mutating func values(of fields: [Blueprint.Field], in json: JSONValue, isWhole: (Blueprint.Field) -> Bool) throws
        -> [String: JSONValue]
    {
        func isRequired(_ field: Blueprint.Field) -> Bool {
            isWhole(field) && !field.shape.isOptional && field.defaultValue == nil
        }
        // Most variants that do not fit can be told by a missing key, without going into any value.
        if isInTrial, fields.contains(where: { isRequired($0) && json[$0.path] == nil }) { fail("lacks a key") }
        var values: [String: JSONValue] = [:]
        for field in fields where !isInTrial || faults.isEmpty {
            path += field.path.steps
            defer { path.removeLast(field.path.steps.count) }
            guard let value = member(at: field.path, of: json) else {
                if isRequired(field) { fail("is required") }
                continue
            }
            if value.isNull, !field.shape.isOptional, let fallback = field.defaultValue {
                values[field.name] = fallback
                continue
            }
            let before = faults.count
            let items =
                isText && field.usesCommas
                ? value.string?.split(separator: ",").map { JSONValue.string(String($0)) } : nil
            let checked = try check(items.map(JSONValue.array) ?? value, as: field.shape)
            if faults.count == before, let broken = catalog.violation(of: field, by: checked) {
                // No other variant of a union may take the value, and no further value may cost as much.
                guard broken.isCertain else { throw Invalid([Invalid.Fault(path: path, message: broken.message)]) }
                fail(broken.message)
            }
            values[field.name] = checked
        }
        return values
    }

    /// The members of `json` that no field reads, if the object keeps them. Null stands for a removal.
    mutating func extras(of object: Blueprint.Object, besides fields: [Blueprint.Field], in json: JSONValue) throws
        -> JSONObject
    {
        guard let shape = object.extra, let members = json.object else { return [:] }
        let declared = Set(fields.compactMap(\.path.steps.first))
        return JSONObject(
            try members.filter { !declared.contains(.key($0.key)) }
                .map { ($0.key, $0.value.isNull ? .null : try check($0.value, as: shape, at: .key($0.key))) })
    }

    mutating func check(_ value: JSONValue, as shape: Shape) throws -> JSONValue {
        switch shape {
        case .optional(let wrapped):
            let isEmptyText = isText && value == "" && wrapped != .scalar(.string) && !wrapped.isList
            return value.isNull || isEmptyText ? .null : try check(value, as: wrapped)
        case .scalar(let scalar):
            return scalar.accepting(value, isText: isText)
                ?? fail(value.isNull ? "must not be null" : "must be \(scalar.phrase)")
        case .coded(let codec, let inner):
            let spellings = [value] + (isText ? value.string.flatMap { try? [JSONValue(parsing: $0)] } ?? [] : [])
            guard let (wire, read) = spellings.lazy.compactMap({ wire in codec.read(wire).map { (wire, $0) } }).first
            else {
                return fail("is not in the expected format")
            }
            if codec != .emptyAsNull || wire != "" { _ = try check(read, as: inner) }
            return codec == .decimalString ? codec.write(read) ?? wire : wire
        case .list(let item):
            guard let items = value.array ?? (isText ? [value] : nil) else { return fail("must be a list") }
            return .array(
                isText && items == [""] ? [] : try items.enumerated().map { try check($1, as: item, at: .index($0)) })
        case .map(let item):
            guard let members = value.object ?? (isText && value == "" ? [:] : nil) else {
                return fail("must be an object")
            }
            return .object(JSONObject(try members.map { ($0.key, try check($0.value, as: item, at: .key($0.key))) }))
        case .named(let type):
            let outer = nesting
            nesting = try outer.deeper()
            defer { nesting = outer }
            if isInTrial, case .union = catalog.blueprint.types[type] { return try trial(of: value, asUnion: type) }
            return try check(value, as: catalog.blueprint.types[type])
        }
    }

    /// Checks an object by these of its fields, which may be a recipe's.
    mutating func check(_ value: JSONValue, as object: Blueprint.Object, by all: [Blueprint.Field]) throws -> JSONValue
    {
        let fields = all.filter(\.isOnModel)
        guard RecordLayout.isArray(fields) ? value.array != nil : value.object != nil else {
            return fail(RecordLayout.isArray(fields) ? "must be a list" : "must be an object")
        }
        var values = try values(of: fields, in: value) { $0.isOnDraft || $0.isOnPatch }
        for field in fields where values[field.name] == nil && !field.shape.isOptional && field.defaultValue == nil {
            values[field.name] =
                faults.isEmpty ? catalog.synthesizer.value(for: field, in: object.name, salt: 0) : .null
        }
        return RecordLayout(fields).record(values, extras: try extras(of: object, besides: all, in: value))
    }

    private mutating func check(_ value: JSONValue, as definition: Blueprint.Definition) throws -> JSONValue {
        switch definition {
        case .object(let object):
            return try check(value, as: object, by: object.fields)
        case .enumeration(let values, let isClosed):
            let typed = (values.first?.number == nil ? ScalarType.string : .int).accepting(value, isText: isText)
            if let typed, values.contains(typed) || !(isClosed || isInTrial) { return typed }
            return fail("must be one of " + values.prefix(12).map(\.description).joined(separator: ", "))
        case .union(let variants, let tag):
            guard let tag, value.object != nil else { return try bestFit(value, among: variants) }
            guard let word = value[tag] else { return fail("must have the key '\(tag)'") }
            guard let variant = variants.first(where: { $0.name == word.string ?? word.description }) else {
                return value
            }
            var tagged: JSONObject = [tag: word]
            var members = value.object ?? [:]
            if keepsUndeclared(tag, variant.shape) { members[tag] = nil }
            for (key, member) in try check(.object(members), as: variant.shape).object ?? [:] {
                tagged.addIfAbsent(key, member)
            }
            return .object(tagged)
        }
    }

    /// Whether the key would be taken for one of a map's, or of an object's `extra`.
    private func keepsUndeclared(_ key: String, _ shape: Shape) -> Bool {
        if case .map = shape { return true }
        guard case .named(let type) = shape, let object = catalog.blueprint.object(type) else { return false }
        return object.extra != nil && !object.fields.contains { $0.path.steps.first == .key(key) }
    }

    /// The variant that keeps the most of the value's keys.
    private mutating func bestFit(_ value: JSONValue, among variants: [(name: String, shape: Shape)]) throws
        -> JSONValue
    {
        let (outerFaults, wasInTrial) = (faults, isInTrial)
        var best: (value: JSONValue, keys: Int)?
        isInTrial = true
        for variant in variants {
            faults = []
            let checked = try check(value, as: variant.shape)
            let keys = value.object?.keys.count { checked[$0] != nil } ?? 0
            if faults.isEmpty, keys > best?.keys ?? -1 { best = (checked, keys) }
        }
        (faults, isInTrial) = (outerFaults, wasInTrial)
        if !isInTrial { trials = [:] }
        return best?.value ?? fail("must be one of the variants " + variants.map(\.name).joined(separator: ", "))
    }

    private mutating func trial(of value: JSONValue, asUnion type: Int) throws -> JSONValue {
        guard faults.isEmpty else { return .null }
        let place = Place(path: path, type: type)
        if let known = trials[place], known.given == value { return known.checked ?? fail("fits no variant") }
        let checked = try check(value, as: catalog.blueprint.types[type])
        trials[place] = (value, faults.isEmpty ? checked : nil)
        return checked
    }

    private mutating func check(_ value: JSONValue, as shape: Shape, at step: JSONPath.Step) throws -> JSONValue {
        path.append(step)
        defer { path.removeLast() }
        return try check(value, as: shape)
    }

    /// Nil if the value is absent; null also if a step on the way is.
    private mutating func member(at path: JSONPath, of json: JSONValue) -> JSONValue? {
        var current = json
        for step in path.steps {
            if current.isNull { break }
            let isKey = if case .key = step { true } else { false }
            guard isKey ? current.object != nil : current.array != nil else {
                fail("must be inside \(isKey ? "an object" : "a list")")
                return nil
            }
            guard let next = current[JSONPath(steps: [step])] else { return nil }
            current = next
        }
        return current
    }

    @discardableResult
    private mutating func fail(_ message: String) -> JSONValue {
        if faults.count < 100 { faults.append(Invalid.Fault(path: path, message: message)) }
        return .null
    }
}

extension Shape {
    var isList: Bool {
        if case .list = unwrapped { true } else { false }
    }
}
