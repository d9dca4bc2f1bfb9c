/// A source that keeps others alive, so that a relation loads only once. No link is made that would close a ring.
@MainActor
protocol RelationOwner: AnyObject {
    var held: [String: AnyObject] { get set }
}

extension Live: RelationOwner {}

/// An object that keeps others alive.
@MainActor
protocol Keeper {
    var kept: [AnyObject] { get }
}

extension LiveSource: Keeper {}

extension LiveSource {
    /// Whether this is that object, or keeps it alive through any number of links.
    func keeps(_ object: AnyObject) -> Bool {
        var (pending, seen) = ([self as AnyObject], Set<ObjectIdentifier>())
        while let next = pending.popLast() {
            if next === object { return true }
            if seen.insert(ObjectIdentifier(next)).inserted, let source = next as? any Keeper { pending += source.kept }
        }
        return false
    }
}
