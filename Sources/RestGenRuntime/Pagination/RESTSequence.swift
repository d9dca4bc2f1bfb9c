/// The items of every page of a list. Each iteration starts afresh, and fetches a page only when it reaches it.
public struct RESTSequence<Item: RESTValue>: AsyncSequence, Sendable {
    public typealias Element = Item

    let client: RESTClient
    @RESTBox var endpoint: RESTEndpoint

    /// Holds one page at a time. It ends after throwing.
    public struct AsyncIterator: AsyncIteratorProtocol, Sendable {
        fileprivate var unstarted: RESTSequence?
        fileprivate var page: RESTPage<Item>?
        fileprivate var index: Int = 0

        public mutating func next() async throws -> Item? {
            if let sequence = unstarted.take() { page = try await sequence.client.page(sequence.endpoint) }
            while let current = page.take() {
                try Task.checkCancellation()
                if index < current.count {
                    page = current
                    index += 1
                    return current[index - 1]
                }
                index = 0
                page = try await current.anyNext()
            }
            return nil
        }
    }

    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(unstarted: self) }

    /// Fetches every page, and returns all their items.
    public func collect() async throws -> [Item] {
        var items: [Item] = []
        for try await item in self { items.append(item) }
        return items
    }
}
