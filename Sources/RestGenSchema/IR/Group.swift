/// A name for some of the API's own routes, which gives them a client of their own.
package struct Group: Sendable {
    package var name: String
    package var swiftName: String?
    package var doc: String?
    package var location: SourceLocation
}
