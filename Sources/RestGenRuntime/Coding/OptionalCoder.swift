final class OptionalCoder<Wrapped>: RESTCoder<Wrapped?>, @unchecked Sendable {
    private let wrapped: RESTCoder<Wrapped>
    private let isLossy: Bool
    /// In a patch's doubly optional field, null belongs to the inner optional.
    private let wrappedReadsNull: Bool

    init(_ wrapped: RESTCoder<Wrapped>, isLossy: Bool = false) {
        self.wrapped = wrapped
        self.isLossy = isLossy
        wrappedReadsNull = wrapped.nilValue != nil
    }

    override var nilValue: Wrapped?? { .some(nil) }
    override var inlineType: InlineType { wrapped.inlineType.optional }
    override var canWrite: Bool { wrapped.canWrite }
    override func isNull(_ value: Wrapped?) -> Bool { value == nil }
    override func lossy() -> RESTCoder<Wrapped?> { OptionalCoder(wrapped.lossy(), isLossy: true) }

    override func applying(_ recipe: AnyRecipe) -> RESTCoder<Wrapped?> {
        OptionalCoder(wrapped.applying(recipe), isLossy: isLossy)
    }

    override func read(from reader: inout WireReader) throws -> Wrapped? {
        if !wrappedReadsNull, try reader.json.skipNull() { return nil }
        if try reader.json.nextByte() == UInt8(ascii: "[") && wrapped.isObject && reader.skipEmptyList() { return nil }
        return isLossy ? try reader.readOrDrop(wrapped) : try wrapped.read(from: &reader)
    }

    override func write(_ value: Wrapped?, to writer: inout WireWriter) throws {
        guard let value else { return writer.json.literal("null") }
        try wrapped.write(value, to: &writer)
    }

    override func swiftNames(of steps: ArraySlice<String>) -> [String] { wrapped.swiftNames(of: steps) }

    override var innerCoders: [any RecordSearch] { [wrapped] }

    override func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)] {
        [(wrapped, json)]
    }

    override func refreshed(_ value: Wrapped?, _ refresh: Refresh) -> Wrapped? {
        value.map { wrapped.refreshed($0, refresh) }
    }

    override var canMiss: Bool { wrapped.canMiss }

    override func tree(_ value: Wrapped?, over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try value.map { try wrapped.tree($0, over: wire, &writer) } ?? .null
    }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try decoder.singleValueContainer().decodeNil() ? .null : wrapped.gather(from: decoder, nesting: nesting)
    }

    override var isText: Bool { wrapped.isText }
    override func value(spelled text: String) -> Wrapped?? { wrapped.value(spelled: text).map { .some($0) } }

    override func take(from decoder: any Decoder, nesting: Nesting) throws -> Wrapped? {
        if !wrappedReadsNull, try decoder.singleValueContainer().decodeNil() { return nil }
        return .some(try wrapped.take(from: decoder, nesting: nesting))
    }
}
