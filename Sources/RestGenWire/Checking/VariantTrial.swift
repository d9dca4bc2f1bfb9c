import RestGenJSON

/// What one variant of a union without a tag has read of a value.
struct VariantTrial {
    struct Place: Hashable {
        let path: [JSONPath.Step]
        let type: Int
        let tags: [String]
        let respells: Bool
    }

    var value: CheckedValue = .plain(.null)
    var keysRead: Int = 0
    var enums: [(path: [JSONPath.Step], isListed: Bool)] = []

    private var unlisted: [[JSONPath.Step]] { enums.filter { !$0.isListed }.map(\.path) }

    /// The runtime's rule: the most keys, then the fewest unlisted values, then the first. An unlisted value rules a
    /// variant out only if another lists it, and decides nothing between variants that differ in nothing else.
    static func best(of fits: [VariantTrial]) -> VariantTrial? {
        let listed = Set(fits.flatMap(\.enums).filter(\.isListed).map(\.path))
        let rest = fits.filter { !$0.unlisted.contains(where: listed.contains) }
        func rank(_ fit: VariantTrial) -> (Int, Int) { (-fit.keysRead, fit.unlisted.count) }
        guard let best = rest.min(by: { rank($0) < rank($1) }) else { return nil }
        return best.unlisted.isEmpty || rest.count(where: { rank($0) == rank(best) }) == 1 ? best : nil
    }
}
