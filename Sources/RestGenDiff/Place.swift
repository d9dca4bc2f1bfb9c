import RestGenJSON
import RestGenSchema

/// A route's body, reply or parameter, or a pair of named types, with the changes found there and the ways that lead to it.
final class Place {
    /// Makes a value of a place out of one of something inside it.
    typealias Wrap = (JSONValue) -> JSONValue

    struct Finding {
        let verdict: Change.Verdict
        let message: String
        let location: SourceLocation
        /// Tells it from other changes on the same line.
        let subject: String
        /// A value of this place that shows the break.
        var witness: JSONValue?
    }

    struct Way {
        unowned let from: Place
        let wrap: Wrap
        /// Whether a reader may get over a fault on this way, by another variant or by leaving the value out.
        let isForgiving: Bool
    }

    struct Root {
        let route: String
        /// Nil if the reader takes the value after all, which is asked only if the way `isForgiving`.
        let witness: (JSONValue?, _ isForgiving: Bool) -> Change.Witness?
    }

    var findings: [Finding] = []
    var ways: [Way] = []
    var root: Root?
    /// The places of its findings that lie behind a forgiving way.
    var held: [Place] = []

    /// Each root that leads here, nearest first, with the shortest way from it.
    func roots() -> [(root: Root, way: [Way])] {
        var (pending, seen): (ArraySlice<(Place, [Way])>, Set<ObjectIdentifier>) = (
            [(self, [])], [ObjectIdentifier(self)]
        )
        var found: [(root: Root, way: [Way])] = []
        while let (place, way) = pending.popFirst() {
            if let root = place.root { found.append((root, way)) }
            // A way that forgives nothing shows the break for certain, so it goes first.
            for step in place.ways.filter({ !$0.isForgiving }) + place.ways.filter(\.isForgiving)
            where seen.insert(ObjectIdentifier(step.from)).inserted {
                pending.append((step.from, way + [step]))
            }
        }
        return found
    }
}
