/// The keys of OpenAPI and JSON Schema that would change the import if they were spelled rightly.
enum Keywords {
    private static let all: Set<String> = [
        "$ref", "additionalProperties", "allOf", "anyOf", "basePath", "components", "const", "content", "default",
        "definitions", "deprecated", "description", "discriminator", "enum", "example", "explode", "format", "host",
        "in", "info", "items", "itemSchema", "maximum", "maxItems", "maxLength", "minimum", "minItems", "minLength",
        "name",
        "nullable", "oneOf", "operationId", "parameters", "paths", "pattern", "properties", "readOnly", "requestBody",
        "required", "responses", "schema", "security", "servers", "style", "summary", "tags", "type", "writeOnly",
    ]
    private static let byLowercase: [String: String] = Dictionary(all.map { ($0.lowercased(), $0) }) { first, _ in first
    }

    /// The keyword from which `key` differs in letter case alone.
    static func meant(by key: String) -> String? { all.contains(key) ? nil : byLowercase[key.lowercased()] }
}
