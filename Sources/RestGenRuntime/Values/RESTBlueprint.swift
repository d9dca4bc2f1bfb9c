/// An API as a mock needs to know it. `restgen generate` writes one into `<Name>Fixtures.swift`.
public struct RESTBlueprint: Sendable {
    package let json: String

    /// Keeps the generator's JSON text, which carries its format's version. A mock reads it when it starts.
    @_documentation(visibility: internal)
    public init(json: String) { self.json = json }
}
