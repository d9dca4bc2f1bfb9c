extension TypeReference {
    /// Stands for a faulty type while resolving goes on. It never reaches a finished `API`.
    static let unknown: TypeReference = .custom("")

    /// The type inside `containers`, which are given outermost first.
    func wrapped(in containers: [TransformChain.Lift]) -> TypeReference {
        containers.reversed().reduce(self) { inner, container in
            switch container {
            case .optional: inner.madeOptional
            case .list: .list(inner)
            case .map: .map(inner)
            }
        }
    }

    /// The outermost container and what it holds.
    var peeled: (container: TransformChain.Lift, inner: TypeReference)? {
        switch self {
        case .optional(let inner): (.optional, inner)
        case .list(let inner): (.list, inner)
        case .map(let inner): (.map, inner)
        case .scalar, .named, .custom: nil
        }
    }

    /// The number of lists and maps around the innermost type.
    var depth: Int {
        guard let (container, inner) = peeled else { return 0 }
        return inner.depth + (container == .optional ? 0 : 1)
    }
}
