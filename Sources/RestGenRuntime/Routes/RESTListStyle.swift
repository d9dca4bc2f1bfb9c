/// How a list is written in a query or a form.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum RESTListStyle: Sendable {
    /// `tag=a&tag=b`
    case `repeat`
    /// `tag=a,b`, with commas inside an item escaped
    case comma
    /// `tag[]=a&tag[]=b`
    case brackets
    /// `tag=a%20b`
    case space
    /// `tag=a%7Cb`
    case pipe
}
