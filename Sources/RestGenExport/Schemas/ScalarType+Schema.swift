import RestGenBlueprint
import RestGenJSON

extension ScalarType {
    var schema: JSONValue {
        switch self {
        case .string: .type("string")
        case .bool: .type("boolean")
        case .int: .type("integer")
        case .int64: .type("integer", format: "int64")
        case .double: .type("number", format: "double")
        case .decimal: .type("number", format: "decimal")
        case .datetime: .type("string", format: "date-time")
        case .date: .type("string", format: "date")
        case .url: .type("string", format: "uri-reference")
        case .uuid: .type("string", format: "uuid")
        case .data, .file: ["type": "string", "contentEncoding": "base64"]
        case .json: [:]
        }
    }
}
