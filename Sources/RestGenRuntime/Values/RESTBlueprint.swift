/// An API as a mock needs to know it. `restgen generate` writes one into `<Name>Fixtures.swift`.
public struct RESTBlueprint: Sendable {
    /// Gives the body format of a route by its name.
    public typealias Formats = @Sendable (String) -> any RESTBodyFormat

    package let json: String
    package let formats: Formats?

    /// Keeps the generator's JSON text, which carries its format's version. A mock reads it when it starts.
    @_documentation(visibility: internal)
    public init(json: String, formats: Formats? = nil) { (self.json, self.formats) = (json, formats) }
}
