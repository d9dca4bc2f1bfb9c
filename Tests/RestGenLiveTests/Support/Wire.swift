import Foundation
import RestGenMock
import RestGenRuntime

/// The way to a mock, on which a test can hold, replace and count what passes.
@MainActor final class Wire: RESTTransport {
    private(set) var requests: [RESTRequest] = []
    private(set) var statuses: [Int] = []
    private(set) var inFlight: Int = 0
    /// Stands in for the mock. It gets the request, and the way to the mock.
    var detour: (@MainActor (RESTRequest, any RESTTransport) async throws -> RESTResponse)?

    private let mock: any RESTTransport
    private var plans: [(before: Gate?, after: Gate?, reply: RESTResponse?)] = []

    init(_ mock: MockServer) { self.mock = mock.transport }

    /// Such as `GET /notes/1`.
    var lines: [String] { requests.map { "\($0.method) \($0.url.path)" } }

    /// Holds the next request before the mock has it. With a status, it is refused and the mock never does.
    func holdRequest(thenRefuse status: Int? = nil) -> Gate {
        let gate = Gate()
        plans.append((gate, nil, status.map { RESTResponse(status: $0) }))
        return gate
    }

    /// Holds the next reply after the mock has made it.
    func holdReply() -> Gate {
        let gate = Gate()
        plans.append((nil, gate, nil))
        return gate
    }

    func answerNext(_ body: String = "", status: Int = 200) {
        plans.append((nil, nil, RESTResponse(status: status, body: Data(body.utf8))))
    }

    @MainActor func send(_ request: RESTRequest) async throws -> RESTResponse {
        requests.append(request)
        inFlight += 1
        defer { inFlight -= 1 }
        if let detour { return try await detour(request, mock) }
        let plan = plans.isEmpty ? nil : plans.removeFirst()
        await plan?.before?.pass()
        let response = if let reply = plan?.reply { reply } else { try await mock.send(request) }
        await plan?.after?.pass()
        statuses.append(response.status)
        return response
    }
}
