import Foundation

/// One page of a list: a collection of its items, and the way to the next page.
public struct RESTPage<Item: RESTValue>: RandomAccessCollection, Sendable {
    /// Those of this page alone, in the server's order.
    public private(set) var items: [Item] = []
    /// The length of the whole list, if the server states it.
    public private(set) var total: Int?
    private let exchange: Exchange
    private let client: RESTClient
    @RESTBox private var following: PagePosition?

    /// The reply that the page was read from.
    public var response: RESTResponse { exchange.response }

    /// False once the list is known to end here. If the server gives no sign, it is true until a page comes short.
    public var hasMore: Bool { following?.isUnlikely == false }

    public var startIndex: Int { items.startIndex }

    public var endIndex: Int { items.endIndex }

    public subscript(position: Int) -> Item { items[position] }

    /// Reads what the reply holds beside the list, at a path such as `meta.facets`. Nil reads the whole reply.
    public func value<Value: RESTValue>(_ type: Value.Type = Value.self, at path: String? = nil) throws -> Value {
        try exchange.read(type) {
            try WireCoding.decode(type, from: response.json, at: path.map { try JSONPath(parsing: $0) }, recipe: nil)
        }
    }

    /// Fetches the next page; nil if there is none. A link to another origin is asked of the client's own.
    public func next() async throws -> RESTPage<Item>? { hasMore ? try await anyNext() : nil }

    /// The same, but it also asks after a short page, since a server that filters its pages gives those midway.
    package func anyNext() async throws -> RESTPage<Item>? {
        guard let following else { return nil }
        let stuck = exchange.error(
            .pagination,
            "the reply says that the list goes on, but no further page can be had; check the route's 'pagination'")
        guard following.address != nil else { throw stuck }
        do {
            var page = try await RESTPage(loading: exchange.endpoint, at: following, with: client)
            if let detour = following.detour, page.repeats(self) {
                var second = following
                second.address = detour
                page = try await RESTPage(loading: exchange.endpoint, at: second, with: client)
            }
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

    /// Whether this is `other` again. Where that is as likely as not, a few items may have changed meanwhile.
    private func repeats(_ other: RESTPage) -> Bool {
        guard exchange.endpoint.paging?.probesFirst == true else { return items == other.items && !isEmpty }
        return items.count(where: Set(other.items).contains) * 2 > Swift.max(count, other.count)
    }

    init(loading endpoint: RESTEndpoint, at position: PagePosition, with client: RESTClient) async throws {
        self.client = client
        if let link = endpoint.link, let known: [Item] = await client.included(link) {
            let response = RESTResponse(status: 200, body: (try? known.jsonData()) ?? Data())
            exchange = Exchange(
                endpoint: endpoint, request: RESTRequest(url: client.baseURL), response: response, started: .never)
            (items, total) = (known, known.count)
            return
        }
        let endpoint = endpoint.with { $0.link = nil }
        // The body of an address is whole, so is out of its envelope only to be put back in.
        let body = position.address?.body.map { $0[endpoint.requestPath ?? JSONPath(steps: [])] ?? $0 }
        exchange = try await client.exchange(body.map(endpoint.json) ?? endpoint, url: position.address?.url)
        guard exchange.response.status != 204, !(endpoint.listIsOptional && exchange.response.isEmpty) else { return }
        let path = endpoint.itemsPath
        if endpoint.listIsOptional {
            items = try exchange.value([Item]?.self, at: path) ?? []
        } else {
            items = try exchange.value([Item].self, at: path)
        }
        client.deliver(items, from: exchange)
        (total, following) = try (endpoint.paging ?? Paging(guessedFrom: exchange)).read(
            exchange, count: items.count, at: position)
    }
}

extension RESTEndpoint {
    /// Where the reply has its list, or else its value.
    var itemsPath: JSONPath { JSONPath(steps: (replyPath?.steps ?? []) + (paging?.items?.steps ?? [])) }
}

extension RESTPage: CustomStringConvertible {
    public var description: String { items.description }
}
