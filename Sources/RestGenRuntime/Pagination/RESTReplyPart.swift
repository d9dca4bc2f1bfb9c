/// Where a reply states a fact about its list.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum RESTReplyPart: Sendable {
    /// A path from the root of the body, such as `meta.total` or `data[-1].id`.
    case body(String)
    /// A header, such as `X-Total-Count`.
    case header(String)
}
