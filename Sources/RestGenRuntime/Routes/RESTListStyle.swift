/// How a list or an object is written in a query, a header, a cookie or a form.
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
    /// `r=9&g=200`: an object's members under their own names
    case flat
    /// `colour=r,9,g,200`
    case pairs
    /// `colour={"r":9}`: the whole value as JSON text
    case json
    /// `colour={"r":9}&colour={"r":0}`: each item of a list as JSON text
    case jsonItems
    /// The value as the whole query, with no name: text as it is, and anything else as JSON
    case bare
}
