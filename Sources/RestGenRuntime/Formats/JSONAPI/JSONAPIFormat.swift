import Foundation

/// The bodies of one route. A document stands for `{data: records, included: {TYPE: records}, links, meta}`, whose
/// records are flat.
struct JSONAPIFormat: RESTBodyFormat {
    static let mediaType: String = "application/vnd.api+json"

    let types: [String: JSONAPIType]
    /// Nil if the body is not a record or a list of them, and so is plain JSON. The same goes for `reply`.
    let request: JSONAPIType?
    let reply: JSONAPIType?
    /// Whether the route returns something other than records.
    let repliesPlainly: Bool
    /// The placeholder that holds the key of the record which the request changes.
    let placeholder: String?
    var id: String?

    func addressed(by values: [String: String]) -> any RESTBodyFormat {
        var format = self
        format.id = placeholder.flatMap { values[$0] }
        return format
    }

    func mediaType(of role: RESTBodyRole) -> String {
        role == .request && request == nil || role == .reply && repliesPlainly ? "application/json" : Self.mediaType
    }

    func json(from body: Data, contentType: String?, as role: RESTBodyRole) throws -> Data {
        switch role {
        case .request:
            guard let request else { return body }
            try Self.check(contentType)
            return try records(sentIn: JSONValue(json: body), as: request).jsonData()
        case .reply:
            guard let reply else { return body }
            return try JSONAPIReply(JSONValue(json: body), of: reply, among: types).flat.jsonData()
        case .error:
            // A gateway in front of the server may refuse in any format.
            guard let document = try? JSONValue(json: body) else { return body }
            return try JSONAPIErrors(type: request ?? reply).namingFields(in: document).jsonData()
        }
    }

    func body(from json: Data, as role: RESTBodyRole) throws -> Data {
        if case .error(let status) = role {
            return try JSONAPIErrors(type: request ?? reply).document(of: JSONValue(json: json), status: status)
                .jsonData()
        }
        guard let type = role == .request ? request : reply else { return json }
        guard var document = try JSONValue(json: json).object, let data = document["data"] else {
            throw BodyFault("a JSON:API document needs its records under 'data'")
        }
        let resources = try (data.array ?? (data.isNull ? [] : [data])).map {
            try type.resource(of: $0, id: role == .request ? id : nil, isRequest: role == .request)
        }
        document["data"] = data.array == nil ? resources.first ?? .null : .array(resources)
        if let lists = document["included"]?.object {
            // A document has each resource once.
            var seen = Set(resources.map { [$0["type"], $0["id"]] })
            let included = try lists.flatMap { name, list in
                try (list.array ?? []).map { try (types[name] ?? JSONAPIType(name: name)).resource(of: $0) }
            }
            document["included"] = .array(included.filter { seen.insert([$0["type"], $0["id"]]).inserted })
        }
        return try JSONValue.object(document).jsonData()
    }

    private func records(sentIn document: JSONValue, as type: JSONAPIType) throws -> JSONValue {
        guard let data = document["data"] else { throw BodyFault("the document needs 'data'") }
        if let items = data.array {
            let records = try items.enumerated().map { try type.record(of: $1, at: "/data/\($0)", isRequest: true) }
            return ["data": .array(records.map(JSONValue.object))]
        }
        let record = try type.record(of: data, at: "/data", isRequest: true)
        if let id {
            guard let sent = data["id"]?.string else { throw BodyFault("/data needs an 'id'") }
            if sent != id { throw BodyFault("/data/id must be '\(id)', as in the path, not '\(sent)'", status: 409) }
        }
        return ["data": .object(record)]
    }

    /// A server may ignore a profile, but must refuse an extension that it lacks, and any other parameter.
    private static func check(_ contentType: String?) throws {
        let parts = (contentType ?? "").lowercased().split(separator: ";").map { $0.filter { !$0.isWhitespace } }
        if parts.first == mediaType, parts.dropFirst().allSatisfy({ $0.hasPrefix("profile=") }) { return }
        throw BodyFault("the Content-Type must be \(mediaType), not '\(contentType ?? "")'", status: 415)
    }
}
