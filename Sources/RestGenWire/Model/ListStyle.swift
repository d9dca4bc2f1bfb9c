/// How a list or an object is written in a query, a header, a cookie or a form.
package enum ListStyle: String, CaseIterable, Sendable {
    case `repeat`, comma, brackets, space, pipe
    /// An object's members under their own names.
    case flat
    /// An object as its keys and values in turn, joined by commas.
    case pairs
    /// The whole value as JSON text.
    case json
    /// Each item of a list as JSON text, under a repeated name.
    case jsonItems
    /// The value as the whole query, with no name: text as it is, and anything else as JSON.
    case bare

    /// Whether it says only how the items of a list are joined.
    package var isPlainList: Bool { [.repeat, .comma, .brackets, .space, .pipe].contains(self) }
}
