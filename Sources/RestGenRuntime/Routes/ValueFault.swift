/// Why a value cannot take the place that it was given. Whoever knows the place makes a `RESTError` of it.
struct ValueFault: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
