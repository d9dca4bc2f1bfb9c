/// The table of a model's stored properties. Generated code builds it.
///
/// The runtime builds a model by writing each property at its offset, which spares every model an initialiser,
/// `==`, `hash` and `Codable` methods of its own. So the table must name every stored property; if it does
/// not, reading and writing throw.
@_documentation(visibility: internal)
public final class RESTMapping<Model>: Sendable {
    let plan: Plan

    /// Runs `list` once.
    public init(_ list: (RESTFields<Model>) -> Void) {
        let builder = RESTFields<Model>()
        list(builder)
        let fault = builder.fault ?? Self.layoutFault(of: builder.fields)
        plan = Plan(name: "standard", model: Model.self, fields: builder.fields, fault: fault)
    }

    /// Checks that the fields tile the struct, leaving only the gaps that alignment calls for.
    private static func layoutFault(of fields: [Field]) -> String? {
        var end = 0
        // A property of no size, such as an enum of one case, has the offset 0 wherever it is declared.
        for field in fields.sorted(by: { $0.offset < $1.offset }) where field.access.size > 0 {
            let alignment = field.access.alignment
            guard field.offset == (end + alignment - 1) / alignment * alignment else {
                return "'\(field.name)' is not a stored property, is listed twice, or follows one that is not listed"
            }
            end = field.offset + field.access.size
        }
        return end == MemoryLayout<Model>.size ? nil : "a stored property is not listed"
    }
}

/// A model's properties while generated code lists them.
@_documentation(visibility: internal)
public final class RESTFields<Model> {
    var fields: [Field] = []
    var fault: String?

    /// Adds a property. Its wire key is its name unless `path` is given.
    @discardableResult
    public func field<Value: RESTValue>(
        _ keyPath: KeyPath<Model, Value>, _ name: String, from path: String? = nil
    ) -> RESTField<Model, Value> {
        add(keyPath, name, path, Value.restCoder)
    }

    /// Adds a property whose wire value goes through a transformer.
    @discardableResult
    public func field<Wire: RESTValue, Value: Hashable & Sendable>(
        _ keyPath: KeyPath<Model, Value>, _ name: String, from path: String? = nil,
        via transformer: RESTTransformer<Wire, Value>
    ) -> RESTField<Model, Value> {
        add(keyPath, name, path, transformer.coder)
    }

    /// Adds a property that tells untouched from null.
    @discardableResult
    public func clearable<Value: RESTValue>(
        _ keyPath: KeyPath<Model, RESTClearable<Value>>, _ name: String, from path: String? = nil
    ) -> RESTField<Model, RESTClearable<Value>> {
        add(keyPath, name, path, ClearableCoder(Value?.restCoder))
    }

    /// Adds a property that tells untouched from null, and whose wire value goes through a transformer.
    @discardableResult
    public func clearable<Wire: RESTValue, Value: Hashable & Sendable>(
        _ keyPath: KeyPath<Model, RESTClearable<Value>>, _ name: String, from path: String? = nil,
        via transformer: RESTTransformer<Wire, Value?>
    ) -> RESTField<Model, RESTClearable<Value>> {
        add(keyPath, name, path, ClearableCoder(transformer.coder))
    }

    /// Adds the property that keeps every key that no other property reads.
    public func extra<Value: RESTValue>(_ keyPath: KeyPath<Model, [String: Value]>, _ name: String) {
        let offset = MemoryLayout<Model>.offset(of: keyPath) ?? -1
        fields.append(Field(name: name, keyPath: keyPath, offset: offset, path: nil, access: ExtraAccess<Value>()))
    }

    private func add<Value: Hashable & Sendable>(
        _ keyPath: KeyPath<Model, Value>, _ name: String, _ text: String?, _ coder: RESTCoder<Value>
    ) -> RESTField<Model, Value> {
        var path = JSONPath(key: name)
        do {
            // No path spells the empty key, which some APIs have.
            if let text { path = text.isEmpty ? JSONPath(key: "") : try JSONPath(parsing: text) }
        } catch {
            fault = "\(error)"
        }
        let access = TypedAccess(coder: coder)
        let offset = access.size == 0 ? 0 : MemoryLayout<Model>.offset(of: keyPath) ?? -1
        fields.append(
            Field(
                name: name, keyPath: keyPath, offset: offset, path: path, access: access,
                isVariable: keyPath is WritableKeyPath<Model, Value>))
        return RESTField(list: self, index: fields.count - 1, access: access)
    }
}

/// A property that generated code has just listed, to say more about it.
@_documentation(visibility: internal)
public struct RESTField<Model, Value: Hashable & Sendable> {
    fileprivate let list: RESTFields<Model>
    fileprivate let index: Int
    fileprivate let access: TypedAccess<Value>

    /// The value to read when the key is absent, or null and the property is not optional.
    @discardableResult
    public func defaults(to value: Value) -> RESTField { replacing(access.with(fallback: .some(value))) }

    /// Writes nil as null, where it would be left out.
    @discardableResult
    public func writesNull() -> RESTField where Value: ExpressibleByNilLiteral { defaults(to: nil) }

    /// Drops a bad item of a list, and reads a bad optional value as nil.
    @discardableResult
    public func lossy() -> RESTField { replacing(access.with(isLossy: true)) }

    /// Keeps the value out of `print`, errors and the cache.
    @discardableResult
    public func secret() -> RESTField {
        list.fields[index].isSecret = true
        return replacing(access.with(isSecret: true))
    }

    /// Names the box behind a computed property.
    @discardableResult
    public func stored(in keyPath: KeyPath<Model, RESTBox<Value>>) -> RESTField {
        list.fields[index].offset = MemoryLayout<Model>.offset(of: keyPath) ?? -1
        return replacing(access.with(isBoxed: true))
    }

    private func replacing(_ access: TypedAccess<Value>) -> RESTField {
        list.fields[index].access = access
        return RESTField(list: list, index: index, access: access)
    }
}
