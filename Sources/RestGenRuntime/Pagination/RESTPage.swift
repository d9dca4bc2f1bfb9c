import Foundation

/// One page of a list: a collection of its items, and the way to the next page.
public struct RESTPage<Item: RESTValue>: RandomAccessCollection, Sendable {
    /// Those of this page alone, in the server's order.
    public private(set) var items: [Item] = []
    /// The length of the whole list, if the server states it.
    public private(set) var total: Int?
    private let exchange: Exchange
    private let client: RESTClient
    private var following: PagePosition?

    /// The reply that the page was read from.
    public var response: RESTResponse { exchange.response }

    /// False once the list is known to end here. If the server gives no sign, it is true until a page comes short.
    public var hasMore: Bool { following?.isUnlikely == false }

    public var startIndex: Int { items.startIndex }

    public var endIndex: Int { items.endIndex }

    public subscript(position: Int) -> Item { items[position] }

    /// Fetches the next page; nil if there is none. A link to another origin is thrown, not followed.
    public func next() async throws -> RESTPage<Item>? { hasMore ? try await anyNext() : nil }

    /// The same, but it also asks after a short page, since a server that filters its pages gives those midway.
    package func anyNext() async throws -> RESTPage<Item>? {
        guard let following else { return nil }
        let stuck = exchange.error(
            .pagination,
            "the reply says that the list goes on, but no further page can be had; check the route's 'pagination'")
        guard let url = following.url else { throw stuck }
        guard url.hasSameOrigin(as: exchange.request.url) else {
            throw exchange.error(.pagination, "the next page is on another origin, \(url.origin), so is not followed")
        }
        do {
            let page = try await RESTPage(loading: exchange.endpoint, at: following, with: client)
            // A server that ignores the parameter would give the same page for ever.
            guard following.isCounted, page.items == items, !items.isEmpty else { return page }
            if following.isPromised { throw stuck }
            return nil
        } catch let error as RESTError where following.isCounted && error.kind == .status {
            // Django answers 404 past the last page, and others 400 or 416.
            guard error.status == 404 || following.isUnlikely && [400, 416, 422].contains(error.status) else {
                throw error
            }
            // A list that has lost records since its total was given ends sooner.
            if following.isPromised, following.itemsBefore + items.count <= total ?? 0 { throw stuck }
            return nil
        }
    }

    init(loading endpoint: RESTEndpoint, at position: PagePosition, with client: RESTClient) async throws {
        self.client = client
        exchange = try await client.exchange(endpoint, url: position.url)
        guard exchange.response.status != 204, !(endpoint.listIsOptional && exchange.response.isEmpty) else { return }
        if endpoint.listIsOptional {
            items = try exchange.value([Item]?.self) ?? []
        } else {
            items = try exchange.value([Item].self)
        }
        client.deliver(items, from: exchange)
        (total, following) = try (endpoint.paging ?? Paging(guessedFrom: exchange)).read(
            exchange, count: items.count, at: position)
    }
}

extension RESTPage: CustomStringConvertible {
    public var description: String { items.description }
}
