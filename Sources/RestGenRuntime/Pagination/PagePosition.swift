import Foundation

/// A place in a list, and what the way there has shown.
struct PagePosition: Sendable {
    /// Nil for the first request, whose URL the endpoint makes.
    var url: URL?
    /// The items on the pages that led here.
    var itemsBefore: Int = 0
    var previousCount: Int = 0
    /// The URLs and cursors that led here, so that a server that goes in circles ends the list.
    var visited: Set<String> = []
    /// Whether the client counted its way here, rather than being sent by the server.
    var isCounted: Bool = false
}
