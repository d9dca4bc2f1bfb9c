import RestGenWire

/// The keys of an object, and how each is written.
struct Members: Sendable {
    struct Member: Sendable {
        let key: String
        let layout: Layout
        let naming: XMLNaming

        /// Whether it is a list whose items stand side by side with the other members.
        var isRepeated: Bool { layout.isList && !naming.isWrapped }
    }

    let all: [Member]
    /// The shape under any other key. Without one, other keys are untyped.
    let extra: Shape?
    /// The recipe of `extra`.
    let recipe: String?
    private let byKey: [String: Int]

    init(_ all: [Member], extra: Shape?, recipe: String? = nil) {
        (self.all, self.extra, self.recipe) = (all, extra, recipe)
        byKey = Dictionary(zip(all.map(\.key), 0...)) { first, _ in first }
    }

    subscript(key: String) -> Member? { byKey[key].map { all[$0] } }

    var others: Layout { extra.map { .shape($0, recipe: recipe) } ?? .untyped }
}

extension XMLNaming {
    var qualifiedName: String { (prefix.map { $0 + ":" } ?? "") + (name ?? "") }
}
