import Foundation
import RestGenRuntime

/// The address of the scenario's server.
let baseURL: URL = URL(string: ProcessInfo.processInfo.environment["BASE_URL"]!)!

/// The same server at another origin.
let otherURL: URL = URL(string: ProcessInfo.processInfo.environment["OTHER_URL"]!)!

private let controls: RESTClient = RESTClient(baseURL: baseURL)

/// A request as the server received it. Header names are in lower case.
struct Received: Decodable {
    let method: String
    let target: String
    let headers: [String: String]
    let body: String

    var isToOtherOrigin: Bool { headers["host"] == "127.0.0.1:\(otherURL.port!)" }
}

/// What the server receives during some work.
@MainActor func requests<Value>(during work: () async throws -> Value) async throws -> [Received] {
    _ = try await controls.send(RESTEndpoint().delete("/_log"))
    _ = try await work()
    return try await controls.send(RESTEndpoint().delete("/_log"), as: [Received].self)
}

/// Sets a record of `records.py`, behind the client's back.
func seed(_ path: String, _ record: JSONValue) async throws {
    _ = try await controls.send(RESTEndpoint().put("/_records" + path).json(record))
}

/// A record of `records.py`, with the keys that no schema knows.
func stored(_ path: String) async throws -> JSONValue {
    try await controls.send(RESTEndpoint().get("/_records" + path), as: JSONValue.self)
}

/// Does some work while every request is answered with 503.
@MainActor func duringOutage<Value>(_ work: () async throws -> Value) async throws -> Value {
    _ = try await controls.send(RESTEndpoint().put("/_outage"))
    return try await run(work, then: RESTEndpoint().delete("/_outage"))
}

/// The server carries out the first request of `slow`, and holds back its reply until `meanwhile` has ended.
@MainActor func delaying(_ slow: @escaping @MainActor () async throws -> Void, meanwhile: () async throws -> Void)
    async throws
{
    _ = try await controls.send(RESTEndpoint().put("/_hold"))
    let task = Task { try await slow() }
    _ = try await controls.send(RESTEndpoint().get("/_hold"))
    try await run(meanwhile, then: RESTEndpoint().delete("/_hold"))
    try await task.value
}

@MainActor private func run<Value>(_ work: () async throws -> Value, then undo: RESTEndpoint) async throws -> Value {
    let result: Result<Value, any Error>
    do { result = .success(try await work()) } catch { result = .failure(error) }
    _ = try await controls.send(undo)
    return try result.get()
}
