/// Finds the name that a mistyped one was meant to be.
package enum Spelling {
    /// The first of the closest candidates, if about two thirds of it match. Letter case is ignored.
    package static func nearest(to name: String, among candidates: [String]) -> String? {
        guard name.utf8.count <= 64 else { return nil }
        let typed = Array(name.lowercased().utf8)
        var best: (name: String, distance: Int)?
        for candidate in candidates {
            let longer = max(typed.count, candidate.utf8.count)
            let allowed = min(longer / 3, (best?.distance ?? .max) - 1)
            guard abs(candidate.utf8.count - typed.count) <= allowed else { continue }
            let distance = distance(typed, Array(candidate.lowercased().utf8))
            if distance <= allowed { best = (candidate, distance) }
        }
        return best?.name
    }

    /// Insertions, deletions, substitutions and swaps of neighbours.
    private static func distance(_ left: [UInt8], _ right: [UInt8]) -> Int {
        var current = Array(0...right.count)
        var previous = current
        var older = current
        var row = 0
        while row < left.count {
            swap(&older, &previous)
            swap(&previous, &current)
            current[0] = row + 1
            var column = 0
            while column < right.count {
                var cost = previous[column] + (left[row] == right[column] ? 0 : 1)
                cost = min(cost, min(previous[column + 1], current[column]) + 1)
                if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
                    cost = min(cost, older[column - 1] + 1)
                }
                column += 1
                current[column] = cost
            }
            row += 1
        }
        return current[right.count]
    }
}
