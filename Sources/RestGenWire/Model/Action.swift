/// A standard route of a resource.
package enum Action: String, CaseIterable, Sendable {
    case list, get, create, update, delete, replace, exists
}
