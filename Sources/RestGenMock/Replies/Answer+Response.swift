import Foundation
import RestGenBlueprint
import RestGenRuntime

extension Answer {
    /// The reply, through the serializer if it has a say, and else in the route's recipe and envelope.
    func response(to call: Call, serializer: MockSerializer) throws -> RESTResponse {
        var response = RESTResponse(status: call.route.status, headers: headers)
        guard let result = call.route.result, response.status != 204,
            let body = try body(result, table: call.table, serializer)
        else {
            return response
        }
        if result.isRaw {
            let isText = result.shape.core == .scalar(.string)
            response.body =
                (isText ? nil : body.string.flatMap(Base64.data)) ?? Data((body.string ?? body.description).utf8)
            response.headers.add("Content-Type", isText ? "text/plain; charset=utf-8" : "application/octet-stream")
        } else {
            response.setJSON(body)
        }
        guard call.route.method == "GET", response.status == 200 else { return response }
        let tag = "\"\(Digest.text(of: response.body))\""
        response.headers.add("ETag", tag)
        if let known = call.request.headers["If-None-Match"], known == "*" || known.contains(tag) {
            (response.status, response.body) = (304, Data())
            response.headers["Content-Type"] = nil
        }
        return response
    }

    private func body(_ result: Blueprint.Reply, table: Table?, _ serializer: MockSerializer) throws -> JSONValue? {
        func shown(_ record: JSONValue) -> JSONValue { table?.record(record, as: result.recipe) ?? record }
        let value: JSONValue
        var custom: JSONValue?
        switch content {
        case .nothing: return nil
        case .value(let invented): value = invented
        case .record(let record):
            value = shown(record)
            custom = try serializer.record?(value)
        case .records(let records):
            let items = result.recipe == nil ? records : records.map(shown)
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

    mutating func setJSON(_ value: JSONValue) {
        var writer = JSONWriter()
        writer.value(value)
        body = writer.data
        headers["Content-Type"] = "application/json; charset=utf-8"
    }
}
