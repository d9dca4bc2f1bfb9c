/// The coder of a `RESTClearable`, whose `Field` is an optional. Only `.some(nil)` clears; every other nil is untouched.
final class ClearableCoder<Field>: RESTCoder<Field???>, @unchecked Sendable {
    private let field: RESTCoder<Field>

    init(_ field: RESTCoder<Field>) { self.field = field }

    override var nilValue: Field???? { .some(nil) }
    override var canWrite: Bool { field.canWrite }
    override var canMiss: Bool { field.canMiss }

    override func swiftNames(of steps: ArraySlice<String>) -> [String] { field.swiftNames(of: steps) }

    override func isNull(_ value: Field???) -> Bool { sent(value) == nil }

    override func value(in exact: Any) -> Field???? { field.value(in: exact).map(clearable) }

    override func read(from reader: inout WireReader) throws -> Field??? { clearable(try field.read(from: &reader)) }

    override func write(_ value: Field???, to writer: inout WireWriter) throws {
        guard let value = sent(value) else { return writer.json.literal("null") }
        try field.write(value, to: &writer)
    }

    override func tree(_ value: Field???, over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try sent(value).map { try field.tree($0, over: wire, &writer) } ?? wire
    }

    private func clearable(_ value: Field) -> Field??? { Self.isNil(value) ? .some(nil) : .some(.some(.some(value))) }

    /// Nil if the field is untouched.
    private func sent(_ value: Field???) -> Field? {
        switch value {
        case .some(.none): field.nilValue
        case .some(.some(.some(let inner))) where !Self.isNil(inner): inner
        default: nil
        }
    }

    private static func isNil(_ value: Field) -> Bool { (value as? any AnyOptional)?.isNil == true }
}
