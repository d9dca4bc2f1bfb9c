class TypedAccess<Model, Value: Hashable & Sendable>: FieldAccess, @unchecked Sendable {
    struct Options {
        var coder: RESTCoder<Value>
        var fallback: Value?
        var isLossy: Bool = false
        var isSecret: Bool = false
        var timeZone: String?
    }

    final let keyPath: KeyPath<Model, Value>
    private let options: Options
    private let coder: RESTCoder<Value>
    /// Stores the default, or else nil. A `Value?` would have its type looked up at each use.
    private let storeAbsent: ((UnsafeMutableRawPointer) -> Void)?
    private let hasFallback: Bool
    /// Null gives the default only where it cannot give nil.
    private let nullGivesFallback: Bool
    private let isOptional: Bool
    private let hasTimeZone: Bool
    private let isText: Bool

    init(_ keyPath: KeyPath<Model, Value>, _ options: Options) {
        (self.keyPath, self.options) = (keyPath, options)
        coder = options.isLossy ? options.coder.lossy() : options.coder
        let nilValue = options.coder.nilValue
        storeAbsent = (options.fallback ?? nilValue).map { value in
            { $0.bindMemory(to: Value.self, capacity: 1).initialize(to: value) }
        }
        (hasFallback, isOptional) = (options.fallback != nil, nilValue != nil)
        nullGivesFallback = hasFallback && !isOptional
        (hasTimeZone, isText) = (options.timeZone != nil, coder.isText)
    }

    final func with(_ change: (inout Options) -> Void) -> TypedAccess {
        var options = options
        change(&options)
        return TypedAccess(keyPath, options)
    }

    final var type: Any.Type { Value.self }
    final var size: Int { MemoryLayout<Value>.size }
    final var alignment: Int { MemoryLayout<Value>.alignment }
    final var inlineType: InlineType { coder.inlineType }
    final var mayBeAbsent: Bool { hasFallback || isOptional }
    final var canWrite: Bool { coder.canWrite }
    final var canMiss: Bool { coder.canMiss }
    final var isSecret: Bool { options.isSecret }
    final var isVariable: Bool { keyPath is WritableKeyPath<Model, Value> }
    final var coders: [AnyObject] { [options.coder, OptionalCoder(options.coder), ClearableCoder(options.coder)] }

    final var search: any RecordSearch { options.coder }

    final func standIn(depth: Int) -> Any? { options.coder.standIn(depth: depth).map { Exactly($0) } }

    final func exact(in model: Model, _ refresh: Refresh?) -> Any {
        Exactly(refresh.map { options.coder.refreshed(model[keyPath: keyPath], $0) } ?? model[keyPath: keyPath])
    }

    final func read(into slot: UnsafeMutableRawPointer, from reader: inout WireReader) throws {
        if nullGivesFallback, try reader.json.skipNull(), fillMissing(slot, isNull: true) { return }
        if hasTimeZone { reader.timeZone = options.timeZone }
        defer { if hasTimeZone { reader.timeZone = nil } }
        do {
            store(try coder.read(from: &reader), in: slot)
        } catch var mismatch as Mismatch where isSecret {
            mismatch.isSecret = true
            throw mismatch
        }
    }

    final func fillMissing(_ slot: UnsafeMutableRawPointer, isNull: Bool) -> Bool {
        if isNull, isOptional, let value = options.coder.nilValue { store(value, in: slot) } else { storeAbsent?(slot) }
        return mayBeAbsent
    }

    final func fill(_ slot: UnsafeMutableRawPointer, with value: Any) -> Bool {
        guard let exact = coder.value(in: value) else { return false }
        store(exact, in: slot)
        return true
    }

    final func fill(_ slot: UnsafeMutableRawPointer, from model: Model) { store(model[keyPath: keyPath], in: slot) }

    final func empty(_ slot: UnsafeMutableRawPointer) {
        slot.assumingMemoryBound(to: Value.self).deinitialize(count: 1)
    }

    final func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try coder.gather(from: decoder, nesting: nesting)
    }

    final func take(into slot: UnsafeMutableRawPointer, from container: Members, key: JSONCodingKey, nesting: Nesting)
        throws -> Bool
    {
        if isText, let text = try? container.decodeIfPresent(String.self, forKey: key),
            let value = coder.value(spelled: text)
        {
            store(value, in: slot)
            return true
        }
        guard container.contains(key) else { return false }
        if nullGivesFallback, try container.decodeNil(forKey: key) { return fillMissing(slot, isNull: true) }
        guard !hasTimeZone else { throw Mismatch(at: 0, expected: "a reader that knows the time zone") }
        store(try coder.take(from: container.superDecoder(forKey: key), nesting: nesting), in: slot)
        return true
    }

    final func write(_ model: Model, to writer: inout WireWriter) throws -> Bool {
        let value = model[keyPath: keyPath]
        // Left out, a nil with a default would be read back as the default.
        if isOptional && !hasFallback && coder.isNull(value) || writer.omitsSecrets && isSecret { return false }
        try coder.write(value, to: &writer)
        return true
    }

    final func isUnset(in model: Model) -> Bool { !hasFallback && coder.isNull(model[keyPath: keyPath]) }

    final func tree(of model: Model, over wire: JSONValue?, _ writer: inout WireWriter) throws -> JSONValue? {
        let value = model[keyPath: keyPath]
        guard let wire else { return isUnset(in: model) ? nil : try coder.tree(value, &writer) }
        return coder.reading(wire) == value ? nil : try coder.tree(value, over: wire, &writer)
    }

    final func swiftNames(of steps: ArraySlice<String>) -> [String] { coder.swiftNames(of: steps) }

    /// A patch has several spellings of "untouched".
    final func isEqual(_ left: Model, _ right: Model) -> Bool {
        let (left, right) = (left[keyPath: keyPath], right[keyPath: keyPath])
        return left == right || coder.isNull(left) && coder.isNull(right)
    }

    final func hash(_ model: Model, into hasher: inout Hasher) {
        let value = model[keyPath: keyPath]
        if isOptional, coder.isNull(value) { hasher.combine(0) } else { value.hash(into: &hasher) }
    }

    final func unwrappedValue(in model: Model) -> AnyHashable? {
        let value = model[keyPath: keyPath]
        guard let optional = value as? any HashableOptional else { return AnyHashable(value) }
        return optional.unwrappedHashable
    }

    func change(from old: Model, to new: Model) throws -> Any { Exactly(Optional.some(new[keyPath: keyPath])) }

    final func adopting(_ coders: [AnyObject]) -> (any FieldAccess<Model>)? {
        coders.lazy.compactMap { $0 as? RESTCoder<Value> }.first.map { coder in with { $0.coder = coder } }
    }

    @inline(__always)
    private func store(_ value: consuming Value, in slot: UnsafeMutableRawPointer) {
        slot.bindMemory(to: Value.self, capacity: 1).initialize(to: value)
    }
}

private protocol HashableOptional {
    var unwrappedHashable: AnyHashable? { get }
}

extension Optional: HashableOptional where Wrapped: Hashable {
    fileprivate var unwrappedHashable: AnyHashable? {
        guard let value = self else { return nil }
        guard let inner = value as? any HashableOptional else { return AnyHashable(value) }
        return inner.unwrappedHashable
    }
}
