/// The API, a resource or a route, as the owner of parameters and inline types.
struct Owner {
    static let api = Owner()

    var resource: TypeID?
    var route: String?
}
