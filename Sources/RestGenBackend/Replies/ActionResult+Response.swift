import Foundation
import RestGenRuntime
import RestGenWire

extension ActionResult {
    /// The reply, through the serializer if it has a say, and else in the route's recipe and envelope.
    func response(to call: RouteCall, serializer: MockSerializer) throws -> RESTResponse {
        var response = RESTResponse(status: call.route.status, headers: headers)
        let ignored = call.ownParameters.filter { !appliedParameters.contains($0) }
        if !ignored.isEmpty {
            response.headers[Backend.ignoredHeader] = ignored.map(PercentEncoding.escape).joined(separator: ", ")
        }
        if case .stream(let log) = content, response.status != 204 { log.stream(into: &response, for: call.request) }
        guard let result = call.route.result, response.status != 204,
            var body = try body(result, table: call.table, serializer)
        else {
            return response
        }
        for (path, records) in beside where body.object != nil { body.set(.array(records), at: path) }
        if result.isRaw {
            let isText = result.shape.core == .scalar(.string)
            response.body =
                (isText ? nil : body.string.flatMap(Base64.data)) ?? Data((body.string ?? body.description).utf8)
            response.headers.add("Content-Type", isText ? "text/plain; charset=utf-8" : "application/octet-stream")
        } else {
            response.setJSON(body)
        }
        if let type = result.mediaType {
            response.headers["Content-Type"] = type + (type.hasPrefix("text/") ? "; charset=utf-8" : "")
        }
        let record: JSONValue? = if case .record(let record) = content { record } else { nil }
        let isUpdate = call.route.kind == .action(.update) || call.route.kind == .action(.replace)
        if call.route.method == "GET" || isUpdate, response.status == 200 {
            response.headers.add("ETag", EntityTag.text(of: response.body, showing: record))
        }
        return response
    }

    private func body(_ result: Blueprint.Reply, table: Table?, _ serializer: MockSerializer) throws -> JSONValue? {
        func shown(_ position: Int, _ record: JSONValue) -> JSONValue {
            var record = table?.record(record, as: result.recipe) ?? record
            for (path, related) in embedded.isEmpty ? [] : embedded[position] { record.set(related, at: path) }
            return record
        }
        let value: JSONValue
        var custom: JSONValue?
        switch content {
        case .nothing, .stream: return nil
        case .value(let invented): value = invented
        case .record(let record):
            value = shown(0, record)
            custom = try serializer.record?(value)
        case .records(let records):
            let items = result.recipe == nil && embedded.isEmpty ? records : records.enumerated().map(shown)
            value = .array(items)
            custom = try serializer.list?(items)
        }
        var body = custom ?? .null
        if let custom, custom.object == nil { return custom }
        guard custom != nil || result.envelope != nil else { return value }
        for (path, member) in members where custom?[path] == nil { body.set(member, at: path) }
        if custom == nil, let envelope = result.envelope { body.set(value, at: envelope) }
        return body
    }
}

extension RESTResponse {
    /// A reply with a value as its JSON body, for a mock's controller.
    public init(status: Int = 200, headers: RESTHeaders = RESTHeaders(), json value: some RESTValue) throws {
        self.init(status: status, headers: headers)
        setJSON(try value.jsonValue())
    }

    /// A 304 if the request already has this reply.
    func unlessKnown(to request: MockRequest) -> RESTResponse {
        guard request.method == .get || request.method == .head, let known = request.headers["If-None-Match"],
            status == 200, let tag = headers["ETag"],
            known == "*" || known.contains(tag)
        else { return self }
        var response = RESTResponse(status: 304, headers: headers)
        response.headers["Content-Type"] = nil
        return response
    }

    mutating func setJSON(_ value: JSONValue) {
        var writer = JSONWriter()
        writer.value(value)
        body = writer.data
        headers["Content-Type"] = "application/json; charset=utf-8"
    }
}
