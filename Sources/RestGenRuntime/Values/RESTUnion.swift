/// A generated enum with one case for each variant of a `oneOf`, and one for a variant that the schema lacks.
public protocol RESTUnion: RESTValue, Codable {
    /// The variants, in the schema's order. Only generated code supplies it.
    @_documentation(visibility: internal)
    static var restVariants: RESTVariants<Self> { get }
    /// The position of this value's variant (-1 for an unknown one), and what it holds. For the runtime alone.
    @_documentation(visibility: internal)
    var restVariant: (index: Int, value: any RESTValue) { get }
}

extension RESTUnion {
    @_documentation(visibility: internal)
    public static var restCoder: RESTCoder<Self> { UnionCoder() }

    public init(from decoder: any Decoder) throws { self = try Self.restCoder.decode(from: decoder) }

    public func encode(to encoder: any Encoder) throws { try Self.restCoder.encode(self, to: encoder) }

    public static func == (left: Self, right: Self) -> Bool {
        func isEqual<Value: RESTValue>(_ one: Value, _ other: any RESTValue) -> Bool { one == other as? Value }
        let (left, right) = (left.restVariant, right.restVariant)
        return left.index == right.index && isEqual(left.value, right.value)
    }

    public func hash(into hasher: inout Hasher) {
        let variant = restVariant
        hasher.combine(variant.index)
        variant.value.hash(into: &hasher)
    }
}

/// The table of a union's variants. Generated code builds it.
@_documentation(visibility: internal)
public final class RESTVariants<Union>: @unchecked Sendable {
    /// The variants while they are being listed.
    public struct Builder {
        fileprivate var variants: [Variant] = []

        /// Adds a variant, with the word that the union's tag has for it.
        public mutating func variant<Value: RESTValue>(_ word: String, _ make: @escaping (Value) -> Union) {
            let coder = Value.restCoder
            variants.append(
                Variant(word: word, coder: coder) {
                    make(try coder.read(from: &$0))
                } refreshed: { value, refresh in
                    (value as? Value).map { make(coder.refreshed($0, refresh)) }
                })
        }
    }

    struct Variant {
        let word: String
        let coder: any RecordSearch
        let read: (inout WireReader) throws -> Union
        let refreshed: (any RESTValue, Refresh) -> Union?
    }

    let tag: String?
    let unknown: (JSONValue) -> Union
    let variants: [Variant]

    /// `tag` is the key that names the variant on the wire, if there is one.
    public init(tag: String?, unknown: @escaping (JSONValue) -> Union, _ list: (inout Builder) -> Void) {
        var builder = Builder()
        list(&builder)
        self.tag = tag
        self.unknown = unknown
        variants = builder.variants
    }
}
