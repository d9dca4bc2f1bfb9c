extension Vocabulary {
    /// What to write in place of a key that comes from the habits of Swift or of OpenAPI. `map` is what holds the key.
    func hint(for key: String, in map: Node) -> String? {
        func lacks(_ keys: String...) -> Bool { keys.allSatisfy { map[$0] == nil } }
        switch self {
        case .route:
            return ["method", "path", "url"].contains(key) ? "write 'route: METHOD /path'" : nil
        case .resource:
            return lacks("fields", "extends") ? "a resource's fields go under 'fields'" : nil
        case .type, .field, .parameter:
            if key == "required" || key == "nullable" { return "a value is required unless its type ends in '?'" }
            guard lacks("type", "fields", "extends", "enum", "oneOf", "transform") else { return nil }
            return key == "String" ? "write map<T> for a dictionary" : "write {fields: {...}} for an object"
        default:
            return nil
        }
    }
}
