import Foundation
import RestGenRuntime

/// Strong ETags. A record's starts with the hash of what is stored, so a write can check it without making the reply.
enum EntityTag {
    /// `record` is the stored record that the body shows, if it shows one.
    static func text(of body: Data, showing record: JSONValue?) -> String {
        "\"" + (record.map(prefix) ?? "") + ContentHash.text(ofBody: body) + "\""
    }

    /// Throws a 412 unless `If-Match` is absent, is `*`, or lists a tag of the record as it is now.
    static func check(_ request: MockRequest, against record: JSONValue) throws {
        guard request.method != .get, request.method != .head, let header = request.headers["If-Match"] else { return }
        let current = "\"" + prefix(of: record)
        let tags = header.split { $0 == "," || $0.isWhitespace }
        guard !tags.contains(where: { $0 == "*" || $0.hasPrefix(current) }) else { return }
        throw Refusal(status: 412, message: "If-Match does not have the record's current ETag; read the record again")
    }

    private static func prefix(of record: JSONValue) -> String {
        var writer = JSONWriter()
        writer.value(record)
        return ContentHash.text(of: writer.data) + "-"
    }
}
