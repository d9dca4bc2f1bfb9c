/// The changes that make one recipe out of another.
public final class RESTRecipeBuilder<Model: RESTModel> {
    private(set) var fields: [Field<Model>]
    private(set) var fault: String?

    init(fields: [Field<Model>]) { self.fields = fields }

    /// Moves a field to another path. It keeps its transformer.
    public func field(_ keyPath: PartialKeyPath<Model>, from path: String) {
        change(keyPath, path: path, coders: [])
    }

    /// Gives a field another transformer, and another path if one is given.
    public func field<Wire: RESTValue, Value>(
        _ keyPath: KeyPath<Model, Value>, from path: String? = nil, via transformer: RESTTransformer<Wire, Value>
    ) {
        change(keyPath, path: path, coders: [transformer.coder])
    }

    /// Gives an optional field a transformer of its wrapped type, and another path if one is given.
    public func field<Wire: RESTValue, Value>(
        _ keyPath: KeyPath<Model, Value?>, from path: String? = nil, via transformer: RESTTransformer<Wire, Value>
    ) {
        change(keyPath, path: path, coders: [OptionalCoder(transformer.coder)])
    }

    /// Moves the field of a Swift name, for mappings that arrive as data.
    public func field(named name: String, from path: String) {
        if let keyPath = keyPath(named: name) { change(keyPath, path: path, coders: []) }
    }

    /// Moves the field of a Swift name, and gives it a transformer of its type or of its wrapped type.
    public func field<Wire: RESTValue, Value>(
        named name: String, from path: String, via transformer: RESTTransformer<Wire, Value>
    ) {
        if let keyPath = keyPath(named: name) {
            change(keyPath, path: path, coders: [transformer.coder, OptionalCoder(transformer.coder)])
        }
    }

    /// Neither reads nor writes the field of a Swift name.
    public func omit(named name: String) {
        if let keyPath = keyPath(named: name) { omit(keyPath) }
    }

    /// Neither reads nor writes a field. It must be optional or have a default.
    public func omit(_ keyPath: PartialKeyPath<Model>) {
        guard let index = index(of: keyPath) else { return }
        guard fields[index].access.mayBeAbsent else { return fail("'\(fields[index].name)' is required") }
        fields[index].path = nil
    }

    /// Paths must agree on whether each step is an object or an array.
    var pathConflict: String? {
        var kinds: [ArraySlice<JSONPath.Step>: (isArray: Bool, field: String)] = [:]
        for field in fields {
            let steps = field.path?.steps ?? []
            for position in steps.indices {
                let isArray = if case .index = steps[position] { true } else { false }
                if let other = kinds[steps[..<position]], other.isArray != isArray {
                    let place = position == 0 ? "the whole value" : "'\(JSONPath(steps: Array(steps[..<position])))'"
                    return "'\(other.field)' and '\(field.name)' disagree on whether \(place) is an object or an array"
                }
                kinds[steps[..<position]] = (isArray, field.name)
            }
        }
        return nil
    }

    private func change(_ keyPath: PartialKeyPath<Model>, path text: String?, coders: [AnyObject]) {
        guard let index = index(of: keyPath) else { return }
        do {
            if let text { fields[index].path = text.isEmpty ? JSONPath(key: "") : try JSONPath(parsing: text) }
        } catch {
            fail("\(error)")
        }
        if fields[index].path == nil {
            fail("'\(fields[index].name)' is omitted in the base recipe, so it needs a path")
        }
        guard !coders.isEmpty else { return }
        guard let access = fields[index].access.adopting(coders) else {
            return fail("the transformer does not give the type of '\(fields[index].name)'")
        }
        fields[index].access = access
    }

    private func keyPath(named name: String) -> PartialKeyPath<Model>? {
        let field = fields.first { $0.name == name }
        if field == nil { fail("there is no field '\(name)'") }
        return field?.keyPath
    }

    private func index(of keyPath: PartialKeyPath<Model>) -> Int? {
        let index = fields.firstIndex { $0.keyPath == keyPath && !($0.access is any ExtraKeysAccess) }
        if index == nil { fail("\(keyPath) is not one of the model's own fields") }
        return index
    }

    private func fail(_ reason: String) { fault = fault ?? reason }
}
