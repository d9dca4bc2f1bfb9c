class TypedAccess<Value: Hashable & Sendable>: FieldAccess, @unchecked Sendable {
    private let plainCoder: RESTCoder<Value>
    private let coder: RESTCoder<Value>
    private let fallback: Value?
    private let isLossy: Bool
    private let isBoxed: Bool
    private let isSecret: Bool
    private let nilValue: Value?
    private let hasFallback: Bool
    /// Null gives the default only where it cannot give nil.
    private let nullGivesFallback: Bool

    init(
        coder: RESTCoder<Value>, fallback: Value? = nil, isLossy: Bool = false, isBoxed: Bool = false,
        isSecret: Bool = false
    ) {
        self.isSecret = isSecret
        plainCoder = coder
        self.coder = isLossy ? coder.lossy() : coder
        self.fallback = fallback
        self.isLossy = isLossy
        self.isBoxed = isBoxed
        nilValue = coder.nilValue
        hasFallback = fallback != nil
        nullGivesFallback = fallback != nil && coder.nilValue == nil
    }

    final func with(
        coder: RESTCoder<Value>? = nil, fallback: Value? = nil, isLossy: Bool = false, isBoxed: Bool = false,
        isSecret: Bool = false
    ) -> TypedAccess<Value> {
        TypedAccess(
            coder: coder ?? plainCoder, fallback: fallback ?? self.fallback, isLossy: isLossy || self.isLossy,
            isBoxed: isBoxed || self.isBoxed, isSecret: isSecret || self.isSecret)
    }

    final var size: Int { isBoxed ? MemoryLayout<RESTBox<Value>>.size : MemoryLayout<Value>.size }
    final var alignment: Int { isBoxed ? MemoryLayout<RESTBox<Value>>.alignment : MemoryLayout<Value>.alignment }
    final var shortcut: Shortcut { isBoxed ? .general : coder.shortcut }
    final var canWrite: Bool { coder.canWrite }
    final var canMiss: Bool { coder.canMiss }
    final var mayBeAbsent: Bool { hasFallback || nilValue != nil }

    final func read(into field: UnsafeMutableRawPointer, from reader: inout WireReader) throws {
        if nullGivesFallback, try reader.json.skipNull(), initializeMissing(field, isNull: true) { return }
        do {
            store(try coder.read(from: &reader), in: field)
        } catch var mismatch as Mismatch where isSecret {
            mismatch.isSecret = true
            throw mismatch
        }
    }

    final func initializeMissing(_ field: UnsafeMutableRawPointer, isNull: Bool) -> Bool {
        guard let value = (isNull ? nullGivesFallback : hasFallback) ? fallback : nilValue else { return false }
        store(value, in: field)
        return true
    }

    final func initialize(_ field: UnsafeMutableRawPointer, to value: Any) -> Bool {
        guard let exact = coder.value(in: value) else { return false }
        store(exact, in: field)
        return true
    }

    final func initialize(_ field: UnsafeMutableRawPointer, from other: UnsafeRawPointer) {
        store(load(other), in: field)
    }

    final func destroy(_ field: UnsafeMutableRawPointer) {
        if isBoxed {
            field.assumingMemoryBound(to: RESTBox<Value>.self).deinitialize(count: 1)
        } else {
            field.assumingMemoryBound(to: Value.self).deinitialize(count: 1)
        }
    }

    final func write(_ field: UnsafeRawPointer, to writer: inout WireWriter) throws -> Bool {
        let value = load(field)
        // Left out, a nil with a default would be read back as the default.
        if !hasFallback, coder.isNull(value) { return false }
        try coder.write(value, to: &writer)
        return true
    }

    final func isUnset(_ field: UnsafeRawPointer) -> Bool { !hasFallback && coder.isNull(load(field)) }

    final func tree(_ field: UnsafeRawPointer, over wire: JSONValue?, _ writer: inout WireWriter) throws -> JSONValue? {
        let value = load(field)
        guard let wire else { return isUnset(field) ? nil : try coder.tree(value, &writer) }
        return coder.reading(wire) == value ? nil : try coder.tree(value, over: wire, &writer)
    }

    final func anyValue(_ field: UnsafeRawPointer) -> Any { load(field) }

    final func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try coder.gather(from: decoder, nesting: nesting)
    }

    final func isEqual(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer) -> Bool { plain(left) == plain(right) }
    final func hash(_ field: UnsafeRawPointer, into hasher: inout Hasher) { plain(field).hash(into: &hasher) }

    final func unwrappedValue(_ field: UnsafeRawPointer) -> AnyHashable? {
        let value = load(field)
        guard let optional = value as? any HashableOptional else { return AnyHashable(value) }
        return optional.unwrappedHashable
    }

    final func patchValue(_ field: UnsafeRawPointer) -> Any { Exactly(Optional.some(load(field))) }
    final var coders: [AnyObject] { [plainCoder, OptionalCoder(plainCoder), ClearableCoder(plainCoder)] }

    final func adopting(_ coders: [AnyObject]) -> (any FieldAccess)? {
        coders.lazy.compactMap { $0 as? RESTCoder<Value> }.first.map { with(coder: $0) }
    }

    /// The value, with each spelling of "untouched" as plain nil.
    private func plain(_ field: UnsafeRawPointer) -> Value {
        let value = load(field)
        return coder.isNull(value) ? nilValue ?? value : value
    }

    @inline(__always)
    final func load(_ field: UnsafeRawPointer) -> Value {
        if isBoxed { return field.assumingMemoryBound(to: RESTBox<Value>.self).pointee.value }
        return field.assumingMemoryBound(to: Value.self).pointee
    }

    @inline(__always)
    private func store(_ value: consuming Value, in field: UnsafeMutableRawPointer) {
        if isBoxed {
            field.assumingMemoryBound(to: RESTBox<Value>.self).initialize(to: RESTBox(value))
        } else {
            field.assumingMemoryBound(to: Value.self).initialize(to: value)
        }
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
