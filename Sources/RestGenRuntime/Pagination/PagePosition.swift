import Foundation

/// A place in a list, and what the way there has shown.
struct PagePosition: Sendable {
    /// Nil for the first request, whose URL the endpoint makes, and for a page that there is no way to.
    var url: URL?
    /// The first request's URL, whose query every page keeps.
    var first: URL?
    /// The items on the pages that led here.
    var itemsBefore: Int = 0
    var previousCount: Int = 0
    /// The URLs and cursors that led here, so that a server that goes in circles ends the list.
    var visited: Set<String> = []
    /// Whether the client counted its way here, rather than being sent by the server.
    var isCounted: Bool = false
    /// Whether the server has said that there are more items, by a flag or a total.
    var isPromised: Bool = false
    /// Whether all that speaks for this page is that the last was not empty.
    var isUnlikely: Bool = false
}
