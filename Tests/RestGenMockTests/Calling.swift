import Foundation
import RestGenEmit
import RestGenMock
import RestGenSchema
import RestGenWire
import Testing

extension MockServer {
    /// A mock of a schema's text, as `restgen serve` makes one.
    convenience init(yaml: String, store: any RESTRecordStore = RESTMemoryStore(), data: JSONValue? = nil) throws {
        let loaded = SchemaLoader.load(path: "schema.yaml") { _ in Array(yaml.utf8) }
        let api = try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
        try self.init(blueprint: SwiftGenerator.blueprint(for: api), store: store, data: data)
    }

    /// The desk at a fixed time.
    static func desk(store: any RESTRecordStore = RESTMemoryStore()) throws -> MockServer {
        let mock = try MockServer(DeskFixtures.blueprint, store: store)
        mock.now = { Date(timeIntervalSince1970: 1000) }
        return mock
    }

    /// Sends `METHOD /target` as raw text, so that no code of the client's takes part.
    @discardableResult
    func call(_ line: String, _ body: String = "", headers: RESTHeaders = [:]) throws -> RESTResponse {
        let words = line.split(separator: " ").map(String.init)
        let request = MockRequest(
            method: RESTMethod(rawValue: words[0]), target: words[1], headers: headers, body: Data(body.utf8))
        guard case .reply(let response) = immediateOutcome(for: request) else { throw MockError("no reply to \(line)") }
        return response
    }
}

extension RESTResponse {
    var json: JSONValue { (try? JSONValue(json: body)) ?? .null }

    /// One member of each record of a list.
    func column(_ key: String, at list: String? = nil) -> [JSONValue] {
        ((list.map { json[$0] } ?? json)?.array ?? []).compactMap { $0[key] }
    }
}
