import RestGenRuntime
import RestGenStubServer
import Testing

@Suite struct DeliveryTests {
    @Test func anObserverHearsWhatEachCallOfAnyCopyDid() async throws {
        let post = #"{"id":1,"title":"Hi","author_id":2}"#
        let server = try StubServer(.json(post), .status(204), .status(404), .status(503))
        let (blog, seen) = (BlogClient(baseURL: server.url), StubBox<[String]>([]))
        blog.client.observe(as: ObjectIdentifier(seen)) { notice in
            guard case .records(let delivery) = notice.notice else { return }
            let key = delivery.key?.restText ?? ""
            seen.withLock { $0.append("\(delivery.kind) \(key) \(delivery.records.count) \(delivery.isUncertain)") }
        }
        _ = try await blog.with(plugins: []).posts.get(1)
        for id in 2...4 { try? await blog.posts.delete(id) }
        #expect(seen.value == ["read 1 1 false", "delete 2 0 false", "delete 4 0 true"])
    }
}
