/// The form of a value on the wire.
package indirect enum Shape: Hashable, Sendable {
    case scalar(ScalarType)
    case list(Shape)
    case map(Shape)
    /// Null, or absent, is allowed. It is always outermost in a field that is optional.
    case optional(Shape)
    /// An index into `Blueprint.types`.
    case named(Int)
    /// A spelling that the codec reads into a value of the inner shape.
    ///
    /// `list<int>` under `[commaList, intString]` is `coded(commaList, list(coded(intString, int)))`. A transformer that
    /// is written in Swift has no codec: the shape is that of its wire type.
    case coded(Codec, Shape)

    package var isOptional: Bool {
        if case .optional = self { true } else { false }
    }

    /// The shape without its outermost `optional`.
    package var unwrapped: Shape {
        if case .optional(let wrapped) = self { wrapped } else { self }
    }

    package var isList: Bool {
        if case .list = unwrapped { true } else { false }
    }

    /// What is left inside all optionals and codecs.
    package var core: Shape {
        switch self {
        case .optional(let inner), .coded(_, let inner): inner.core
        case .scalar, .list, .map, .named: self
        }
    }
}
