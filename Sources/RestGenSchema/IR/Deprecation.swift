/// `deprecated: true`, or `deprecated: Use handle instead.`
package struct Deprecation: Hashable, Sendable {
    package var message: String?
}
