/// A typed face on a client: a generated API's client, or that of one of its resources.
public protocol RESTService: Sendable {
    /// Changing it affects this copy alone.
    var client: RESTClient { get set }
}

extension RESTService {
    /// A copy whose calls also run these plugins: `blog.with(plugins: [log]).posts.get(1)`.
    public func with(plugins: [any RESTPlugin]) -> Self {
        var copy = self
        copy.client.plugins += plugins
        return copy
    }
}
