/// How a list is written in a query or a form.
package enum ListStyle: String, CaseIterable, Sendable {
    case `repeat`, comma, brackets, space, pipe
}
