/// A type with a name: an entry of `types`, a resource's model, or one hoisted from where it stood inline.
package struct TypeDeclaration: Sendable {
    /// A route by its resource's model (nil for the API's own routes) and its name.
    package struct RouteName: Hashable, Sendable {
        package var resource: TypeID?
        package var name: String
    }

    package enum Origin: Hashable, Sendable {
        /// An entry of `types`.
        case declared
        /// The model of `API.resources[index]`.
        case resource(index: Int)
        case field(owner: TypeID, name: String)
        case variant(owner: TypeID, name: String)
        /// The values of `extra`, or the items of an alias such as `Rows: [{fields: ...}]`.
        case item(owner: TypeID)
        case routeBody(RouteName)
        case routeResult(RouteName)
        /// A path, query or header parameter. Both owners are nil for one set on `api`.
        case parameter(resource: TypeID?, route: String?, name: String)
        /// An `error` type. Both owners are nil for the one set on `api`.
        case error(resource: TypeID?, route: String?)
        /// The `wire` type of a hand-written transformer.
        case transformerWire(name: String)
    }

    package enum Definition: Sendable {
        case alias(TypeReference)
        case object(ObjectType)
        case enumeration(EnumType)
        case union(UnionType)
    }

    package var id: TypeID
    /// The schema's name. For an inline type it is a description for messages (`Post.author`, `logIn.body`),
    /// which need not be unique.
    package var name: String
    package var swiftName: String?
    package var origin: Origin
    package var definition: Definition
    /// How it is named as the root of a document, or as an item of one.
    package var xml: XMLNaming = XMLNaming()
    package var doc: String?
    package var deprecation: Deprecation?
    package var location: SourceLocation

    package var isInline: Bool {
        switch origin {
        case .declared, .resource: false
        case .field, .variant, .item, .routeBody, .routeResult, .parameter, .error, .transformerWire: true
        }
    }
}
