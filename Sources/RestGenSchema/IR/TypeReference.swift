/// The position of a declaration in `API.types`.
package struct TypeID: Hashable, Comparable, Sendable {
    package let index: Int

    package init(_ index: Int) { self.index = index }

    package static func < (left: TypeID, right: TypeID) -> Bool { left.index < right.index }
}

/// The use of a type.
///
/// An alias of an optional type is expanded where it is used, so the outermost case always tells whether a
/// value is optional. Other aliases stay as `named`; `API.resolved` sees through them.
package indirect enum TypeReference: Hashable, Sendable {
    case scalar(ScalarType)
    case list(TypeReference)
    case map(TypeReference)
    case optional(TypeReference)
    case named(TypeID)
    /// The Swift type that a hand-written transformer yields: a plain dotted name such as `Locale.Region`.
    case custom(String)

    package var isOptional: Bool {
        if case .optional = self { true } else { false }
    }

    /// The type without its outermost `?`.
    package var unwrapped: TypeReference {
        if case .optional(let wrapped) = self { wrapped } else { self }
    }

    package var madeOptional: TypeReference { isOptional ? self : .optional(self) }

    /// What is left inside all lists, maps and optionals.
    package var innermost: TypeReference {
        switch self {
        case .list(let inner), .map(let inner), .optional(let inner): inner.innermost
        case .scalar, .named, .custom: self
        }
    }
}
