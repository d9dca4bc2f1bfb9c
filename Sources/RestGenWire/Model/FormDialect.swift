/// How a server reads queries and forms.
package enum FormDialect: String, CaseIterable, Sendable {
    case plain
    /// Booleans are 1 and 0, lists need brackets, and only a POST can have a multipart body.
    case php
    /// Nested names are `a.b` and `a[0]b`, and a field of any JSON is JSON text.
    case django

    /// The style of a list that has none of its own.
    package var listStyle: ListStyle { self == .php ? .brackets : .repeat }
}
