import Foundation
import RestGenHTTPServer
import RestGenWire

/// The page at `/_restgen/`, and the JSON endpoints behind it.
struct ControlPanel {
    private typealias Handlers = [RESTMethod: () throws -> RESTResponse]

    private static let root: String = "/_restgen"

    let mock: MockServer

    /// Nil if the request is for the API.
    func reply(to request: MockRequest) -> RESTResponse? {
        guard request.target.utf8.starts(with: Self.root.utf8) else { return nil }
        let path = request.path
        if path == Self.root { return RESTResponse(status: 307, headers: ["Location": Self.root + "/"]) }
        guard path.hasPrefix(Self.root + "/") else { return nil }
        guard let handlers = handlers(at: String(path.dropFirst(Self.root.count + 1)), for: request) else {
            let known = "schema, records/NAME, requests, state, latency, failures and reset"
            return .own(HTTPFault(404, "there is no control at \(path); there are \(known)"))
        }
        guard let handler = handlers[request.method == .head ? .get : request.method] else {
            let allowed = handlers.keys.map(\.rawValue).sorted().joined(separator: ", ")
            var response = RESTResponse.own(HTTPFault(405, "\(path) takes \(allowed), not \(request.method)"))
            response.headers["Allow"] = allowed
            return response
        }
        do {
            return try handler()
        } catch {
            return .own(error as? HTTPFault ?? HTTPFault(500, "\(error)"))
        }
    }

    private func handlers(at name: String, for request: MockRequest) -> Handlers? {
        func changing(_ change: @escaping () throws -> Void) -> () throws -> RESTResponse {
            {
                try change()
                return .own(state)
            }
        }
        switch name {
        case "": return [.get: { .own(ControlPage.markup, type: "text/html") }]
        case "page.css": return [.get: { .own(ControlPage.style, type: "text/css") }]
        case "page.js":
            return [.get: { .own(ControlPage.diagramScript + "\n" + ControlPage.script, type: "text/javascript") }]
        case "icon.svg": return [.get: { .own(ControlPage.icon, type: "image/svg+xml") }]
        case "schema": return [.get: { .own(SchemaSummary(blueprint: mock.backend.blueprint).json) }]
        case "requests": return [.get: { .own(try requests(ControlInput(queryOf: request, keys: ["after"]))) }]
        case "state": return [.get: { .own(state) }]
        case "latency": return [.put: changing { try setLatency(from: request) }]
        case "failures":
            return [.post: changing { try planFailure(from: request) }, .delete: changing { mock.clearFailures() }]
        case "reset": return [.post: changing { try mock.reset() }]
        case _ where name.hasPrefix("records/"):
            let resource = String(name.dropFirst("records/".count))
            return [.get: { .own(try records(of: resource.removingPercentEncoding ?? resource, for: request)) }]
        default: return nil
        }
    }

    private var state: JSONValue {
        let (latency, failures) = (mock.latency, mock.failureSummary)
        return [
            "latency": ["min": Self.milliseconds(latency.lowerBound), "max": Self.milliseconds(latency.upperBound)],
            "failures": [
                "pending": .number(JSONNumber(failures.pending)), "share": JSONValue(floatLiteral: failures.share),
            ],
        ]
    }

    private func records(of resource: String, for request: MockRequest) throws -> JSONValue {
        let names = mock.backend.blueprint.resources.map(\.name)
        guard names.contains(resource) else {
            throw HTTPFault(404, "there is no resource '\(resource)'; there are: \(names.joined(separator: ", "))")
        }
        let input = try ControlInput(queryOf: request, keys: ["offset", "limit"])
        let page = try mock.backend.records(
            of: resource, offset: input.integer("offset", in: 0...1_000_000_000) ?? 0,
            limit: input.integer("limit", in: 1...1000) ?? 100)
        return ["total": .number(JSONNumber(page.total)), "records": .array(page.records)]
    }

    private func requests(_ input: ControlInput) throws -> JSONValue {
        let after = try input.integer("after", in: 0...Int.max) ?? 0
        let (log, redactor) = (mock.requests, TargetRedactor(blueprint: mock.backend.blueprint))
        let entries: [JSONValue] = log.filter { $0.id > after }.map { entry in
            [
                "id": .number(JSONNumber(entry.id)), "method": .string(entry.request.method.rawValue),
                "target": .string(redactor.target(of: entry.request)),
                "route": entry.route.map(JSONValue.string) ?? .null,
                "status": entry.status.map { .number(JSONNumber($0)) } ?? .null,
                "date": Timestamp(entry.date).map { .string($0.description) } ?? .null,
                "milliseconds": Self.milliseconds(entry.duration),
            ]
        }
        return ["total": .number(JSONNumber(log.count)), "requests": .array(entries)]
    }

    private func setLatency(from request: MockRequest) throws {
        let input = try ControlInput(bodyOf: request, keys: ["min", "max"])
        guard let least = try input.integer("min", in: 0...3_600_000) else {
            throw HTTPFault(400, "'min' is missing; send milliseconds, such as {\"min\": 100, \"max\": 300}")
        }
        let most = try input.integer("max", in: least...3_600_000) ?? least
        mock.latency = Duration.milliseconds(least)...Duration.milliseconds(most)
    }

    private func planFailure(from request: MockRequest) throws {
        let input = try ControlInput(
            bodyOf: request, keys: ["kind", "status", "body", "method", "path", "times", "share"])
        let failure: MockFailure
        switch try input.text("kind") ?? "status" {
        case "status":
            guard let status = try input.integer("status", in: 200...599) else {
                throw HTTPFault(400, "'status' is missing; send one, or a 'kind' of 'timeout' or 'drop'")
            }
            let body = input["body"].map { Data($0.description.utf8) }
            failure = .status(status, body: body, headers: body == nil ? [:] : ["Content-Type": "application/json"])
        case let kind where kind == "timeout" || kind == "drop":
            try input.refuse(["status", "body"], beside: "the kind '\(kind)'")
            failure = kind == "timeout" ? .timeout : .droppedConnection
        case let kind: throw HTTPFault(400, "'kind' must be 'status', 'timeout' or 'drop', not '\(kind)'")
        }
        if let share = try input.fraction("share") {
            try input.refuse(["method", "path", "times"], beside: "'share'")
            return mock.fail(share: share, with: failure)
        }
        let (method, path) = (try input.text("method"), try input.text("path"))
        if let method, method.isEmpty || !method.allSatisfy({ $0.isASCII && ($0.isLetter || $0 == "-") }) {
            throw HTTPFault(400, "'method' must be an HTTP method, such as PUT")
        }
        if let path, !path.hasPrefix("/") { throw HTTPFault(400, "'path' must start with '/'") }
        let times = try input.integer("times", in: 1...1_000_000) ?? 1
        mock.failNext(failure, method: method.map(RESTMethod.init(rawValue:)), path: path, times: times)
    }

    private static func milliseconds(_ duration: Duration) -> JSONValue {
        let value = (duration / .microseconds(1)).rounded() / 1000
        return Int(exactly: value).map { .number(JSONNumber($0)) } ?? JSONValue(floatLiteral: value)
    }
}
