import RestGenJSON
import RestGenWire

extension ScalarType {
    var schema: JSONValue {
        let isBytes = self == .data || self == .file
        return .members(["type": .text(jsonType), "format": .text(format), "contentEncoding": isBytes ? "base64" : nil])
    }
}
