import Foundation

/// A place in a list, and what the way there has shown.
struct PagePosition: Sendable {
    /// What tells the request for one page from that for another.
    struct Address: Hashable, Sendable {
        var url: URL
        /// The whole body, if the place travels there.
        var body: JSONValue?
    }

    /// Nil for the first request, which the endpoint makes, and for a page that there is no way to.
    var address: Address?
    /// The first request's URL, whose query every page keeps.
    var first: URL?
    /// The items and the pages that come before this one.
    var itemsBefore: Int = 0
    var pagesBefore: Int = 0
    var previousCount: Int = 0
    /// The requests that led here, so that a server that goes in circles ends the list.
    var visited: Set<Address> = []
    /// Whether the client counted its way here, rather than being sent by the server.
    var isCounted: Bool = false
    /// Page 2, if this is page 1 after a page that was taken for page 0. A server that counts from one repeats itself.
    var detour: Address?
    /// Whether the server has said that there are more items, by a flag or a total.
    var isPromised: Bool = false
    /// Whether all that speaks for this page is that the last was not empty.
    var isUnlikely: Bool = false
}
