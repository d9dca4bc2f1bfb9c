import RestGenSchema
import RestGenWire

/// Names nested types after the keys that they stand under.
struct TypeNaming {
    /// Too vague alone, or a name that Swift or the schema language has.
    private static let vague: Set<String> = Set(ScalarType.allCases.map(\.rawValue)).union([
        "any", "array", "boolean", "error", "float", "integer", "item", "list", "map", "number", "object", "protocol",
        "result", "self", "set", "type", "value",
    ])

    private let shapes: [ObjectOutline]
    private var taken: NameAllocator
    /// By index into the shapes.
    private(set) var names: [String]
    /// The indexes, each before the types that it holds.
    private(set) var order: [Int] = []

    init(shapes: [ObjectOutline], taken: NameAllocator) {
        (self.shapes, self.taken) = (shapes, taken)
        names = Array(repeating: "", count: shapes.count)
    }

    mutating func name(_ type: InferredType, in owner: String) {
        guard let index = type.shape, names[index].isEmpty else { return }
        let roles = shapes[index].roles.map { Words.split(NameAllocator.type($0) ?? "Item") }
        // `billing_address` and `shipping_address` share an Address.
        let first = roles.first ?? []
        let shared = roles.map { zip($0.reversed(), first.reversed()).prefix { $0 == $1 }.count }.min() ?? 0
        let name = NameAllocator.type((shared == 0 ? first : first.suffix(shared)).joined()) ?? "Item"
        let standsAlone = taken.isFree(name) && !Self.vague.contains(name.lowercased())
        names[index] = taken.claim(standsAlone ? name : owner + name)
        order.append(index)
        for member in shapes[index].members { self.name(member.type, in: names[index]) }
    }
}
