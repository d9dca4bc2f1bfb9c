/// The four ways to ask for the next page. Each string names a query parameter, or a path in the body.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum RESTPagination: Sendable {
    /// A page number, from 1 unless `first` or the first request says otherwise.
    case page(String)
    /// The number of items to skip.
    case offset(String)
    /// A token that the reply's `next` holds.
    case cursor(String)
    /// The URL that the `Link` header marks `rel="next"`.
    case link
}
