/// How deep a recursive walk is, and how deep the stack that it runs on lets it go.
package struct Nesting: Sendable {
    /// The most arrays and objects that may stand inside one another.
    package static let limit: Int = 256

    /// The walk needs a larger stack, or has passed `limit`.
    package struct TooDeep: Error, CustomStringConvertible {
        package init() {}

        package var description: String { "arrays and objects are nested more than \(Nesting.limit) deep" }
    }

    package private(set) var remaining: Int

    package init(allowing levels: Int) { remaining = levels }

    package func deeper() throws(TooDeep) -> Nesting {
        guard remaining > 0 else { throw TooDeep() }
        return Nesting(allowing: remaining - 1)
    }
}
