/// The table of a model's properties, and the way to make one. Generated code builds it.
///
/// It spares every model an `==`, a `hash` and `Codable` methods of its own. A property that it does not list is neither
/// sent nor compared, and has the value that the initialiser gives it.
@_documentation(visibility: internal)
public final class RESTMapping<Model>: Sendable {
    let plan: Plan<Model>

    /// Runs `list` once. `make` takes a value for each listed property, in order.
    public init(_ list: (RESTFields<Model>) -> Void, make: @escaping @Sendable (inout RESTSlots) -> Model) {
        let builder = RESTFields<Model>()
        list(builder)
        plan = Plan(name: "standard", fields: builder.fields, fault: builder.fault, make: make)
    }
}

/// A model's properties while generated code lists them.
@_documentation(visibility: internal)
public final class RESTFields<Model> {
    var fields: [Field<Model>] = []
    var fault: String?

    /// Adds a property whose wire key is its name, and of which there is no more to say.
    ///
    /// Its type is looked up here, since a generic call for each field costs a third more to compile.
    public func plain(_ keyPath: PartialKeyPath<Model>, _ name: StaticString) { add(keyPath, name.description, nil) }

    /// The same for a property at another path.
    public func plain(_ keyPath: PartialKeyPath<Model>, _ name: StaticString, from path: StaticString) {
        add(keyPath, name.description, path.description)
    }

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
        fields.append(Field(name: name, keyPath: keyPath, path: nil, access: ExtraAccess(keyPath)))
    }

    private func add(_ keyPath: PartialKeyPath<Model>, _ name: String, _ path: String?) {
        func add<Value: RESTValue>(_: Value.Type) {
            if let keyPath = keyPath as? KeyPath<Model, Value> { field(keyPath, name, from: path) }
            if let keyPath = keyPath as? KeyPath<Model, RESTClearable<Value>> { clearable(keyPath, name, from: path) }
        }
        let whole = type(of: keyPath).valueType
        let cleared = (0..<4).reduce(Optional(whole)) { type, _ in (type as? any AnyOptional.Type)?.wrappedType }
        guard let type = (cleared ?? whole) as? any RESTValue.Type else {
            fault = "'\(name)' has no JSON form"
            return
        }
        add(type)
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
        let access = TypedAccess(keyPath, .init(coder: coder))
        fields.append(Field(name: name, keyPath: keyPath, path: path, access: access))
        return RESTField(list: self, index: fields.count - 1, access: access)
    }
}

/// A property that generated code has just listed, to say more about it.
@_documentation(visibility: internal)
public struct RESTField<Model, Value: Hashable & Sendable> {
    fileprivate let list: RESTFields<Model>
    fileprivate let index: Int
    fileprivate let access: TypedAccess<Model, Value>

    /// The value to read when the key is absent, or null and the property is not optional.
    @discardableResult
    public func defaults(to value: Value) -> RESTField { changing { $0.fallback = .some(value) } }

    /// Writes nil as null, where it would be left out.
    @discardableResult
    public func writesNull() -> RESTField where Value: ExpressibleByNilLiteral { defaults(to: nil) }

    /// Drops a bad item of a list, and reads a bad optional value as nil.
    @discardableResult
    public func lossy() -> RESTField { changing { $0.isLossy = true } }

    /// Names the zone of a time that has no offset.
    @discardableResult
    public func timeZone(_ name: String) -> RESTField { changing { $0.timeZone = name } }

    /// Keeps the value out of `print`, errors and the cache.
    @discardableResult
    public func secret() -> RESTField { changing { $0.isSecret = true } }

    private func changing(_ change: (inout TypedAccess<Model, Value>.Options) -> Void) -> RESTField {
        let access = access.with(change)
        list.fields[index].access = access
        return RESTField(list: list, index: index, access: access)
    }
}
