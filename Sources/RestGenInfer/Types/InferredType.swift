import RestGenJSON
import RestGenWire

/// The narrowest type that fits some values.
indirect enum InferredType: Hashable {
    case scalar(ScalarType)
    case transformed(ScalarType, wire: ScalarType, by: String)
    case optional(InferredType)
    case list(InferredType)
    case map(InferredType)
    /// An index into `TypeInference.shapes`.
    case object(Int)
    /// The object that has this field.
    case itself

    var isOptional: Bool {
        if case .optional = self { true } else { false }
    }

    var unwrapped: InferredType {
        if case .optional(let wrapped) = self { wrapped } else { self }
    }

    /// The index of the object inside any containers.
    var shape: Int? {
        switch self {
        case .object(let index): index
        case .optional(let inner), .list(let inner), .map(let inner): inner.shape
        case .scalar, .transformed, .itself: nil
        }
    }

    /// How the first scalar in a value differs once it is read. An object's members speak for themselves.
    func change(to value: JSONValue) -> String? {
        switch self {
        case .scalar(let scalar): ScalarInference.change(to: value, as: scalar)
        case .optional(let inner): inner.change(to: value)
        case .list(let inner), .map(let inner):
            (value.array ?? value.object?.values ?? []).lazy.compactMap(inner.change).first
        case .transformed, .object, .itself: nil
        }
    }

    func text(names: [String], owner: String) -> String {
        switch self {
        case .scalar(let scalar), .transformed(let scalar, _, _): scalar.rawValue
        case .optional(let inner): inner.text(names: names, owner: owner) + "?"
        case .list(let inner): "list<\(inner.text(names: names, owner: owner))>"
        case .map(let inner): "map<\(inner.text(names: names, owner: owner))>"
        case .object(let index): names[index]
        case .itself: owner
        }
    }
}
