import RestGenJSON

/// The one description of what travels to and from an API. Generated fixtures carry it as JSON text.
package struct Blueprint: Sendable {
    package var name: String
    /// The path of the schema's `baseURL` without its last slash, such as `/v1`; empty for none.
    package var basePath: String = ""
    package var forms: FormDialect = .plain
    /// Where an error's body has its reason, if the error type has no place for one.
    package var reasonKey: String = "error"
    /// What `Shape.named` indexes.
    package var types: [Definition] = []
    package var resources: [Resource] = []
    /// Every route: the resources' and the API's own.
    package var routes: [Route] = []

    package init(name: String) { self.name = name }

    package func definition(_ type: Int) -> Definition { types[type] }

    package func object(_ type: Int) -> Object? {
        if case .object(let object) = types[type] { object } else { nil }
    }
}
