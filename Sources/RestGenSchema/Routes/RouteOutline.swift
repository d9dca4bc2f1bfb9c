/// What a route is before conventions, and the keys that a schema gives it, are applied.
struct RouteOutline {
    var name: String
    var kind: Blueprint.Route.Kind
    var method: Route.Method
    /// Without the suffix. It has no parts after a fault.
    var path: PathTemplate
    /// What is known of its placeholders, besides the resource's scope and key.
    var parameters: [PathParameter] = []
    var body: RouteBody.Content?
    var result: TypeReference?
    var location: SourceLocation
}
