import RestGenRuntime
import RestGenStubServer
import Testing

@Suite struct FormListTests {
    @Test(
        arguments: [
            ([["x": 1], ["x": 2]], "a[items][][x]=1&a[items][][x]=2"),
            ([["x": 1], ["y": 2]], "a[items][0][x]=1&a[items][1][y]=2"),
        ] as [(JSONValue, String)])
    func objectsThatEmptyBracketsWouldMergeGetIndices(items: JSONValue, expected: String) async throws {
        let server = try StubServer(.status(204))
        let body: JSONValue = ["a": ["items": items]]
        try await RESTClient(baseURL: server.url).perform(RESTEndpoint().post("/").form(body))
        #expect(server.requests.first?.text.removingPercentEncoding == expected)
    }
}
