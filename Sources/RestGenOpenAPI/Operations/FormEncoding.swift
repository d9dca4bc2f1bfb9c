import RestGenSchema

/// Reads how the fields of a form or a multipart body travel, from its `encoding` and OpenAPI's defaults.
struct FormEncoding {
    let shapes: SchemaInspector
    /// The media type's object.
    let media: Node?

    static func isJSON(_ mediaType: String) -> Bool {
        let essence = mediaType.prefix { $0 != ";" && $0 != " " && $0 != "," }.lowercased()
        return essence.hasSuffix("/json") || essence.hasSuffix("+json")
    }

    /// The route's `parts`. With `nestsObjects`, an object of which nothing is said is left to the API's `forms`.
    func parts(of schema: Node?, isMultipart: Bool = false, nestsObjects: Bool = false) -> [(String, Node?)] {
        (shapes.properties(schema) ?? []).filter { !$0.isReadOnly }.compactMap { property in
            let encoding = media?["encoding"]?[property.name]
            let at = (encoding ?? property.schema).location
            let style = encoding == nil && nestsObjects ? nil : style(of: property.schema, by: encoding)
            let item = (shapes.item(property.schema) ?? property.schema)
            var type = encoding?["contentType"]?.text ?? shapes.core(item)?["contentMediaType"]?.text
            // A wildcard or a list leaves the choice to the caller, and the others go without saying.
            let usual =
                style?.hasPrefix("json") == true
                ? "application/json" : shapes.isBinary(item) ? "application/octet-stream" : "text/plain"
            if !isMultipart || type == usual || type?.contains(where: { $0 == "*" || $0 == "," }) == true { type = nil }
            let word: Node? = style.map { .plain($0, at: at) }
            guard let type else { return word.map { (property.name, $0) } }
            return (property.name, .map([("style", word), ("contentType", .text(type, at: at))], at: at))
        }
    }

    /// Since OpenAPI 3.1, a part with no type is raw bytes.
    func markingFiles(in schema: Node) -> Node {
        guard shapes.context.root["openapi"]?.text?.hasPrefix("3.0") == false else { return schema }
        let files: [(String, Node?)] = (shapes.properties(schema) ?? []).compactMap { property in
            let (at, item) = (property.schema.location, shapes.item(property.schema))
            let encoding = media?["encoding"]?[property.name]
            guard shapes.isFree(item ?? property.schema), encoding?["style"] == nil,
                encoding?["contentType"]?.text.map(Self.isJSON) != true
            else { return nil }
            let file = Node.map([("type", .text("string", at: at)), ("format", .text("binary", at: at))], at: at)
            return (
                property.name, item == nil ? file : .map([("type", .text("array", at: at)), ("items", file)], at: at)
            )
        }
        guard !files.isEmpty else { return schema }
        let at = schema.location
        return .map([("allOf", .list([schema, .map([("properties", .map(files, at: at))], at: at)], at: at))], at: at)
    }

    private func style(of schema: Node, by encoding: Node?) -> String? {
        let item = shapes.item(schema)
        if let encoding, ["style", "explode", "allowReserved"].contains(where: { encoding[$0] != nil }) {
            let style = ListStyles.style(of: encoding, isSwagger2: false)
            if shapes.isScalar(item) { return style }
            return !shapes.isObject(schema) ? nil : style == nil ? "flat" : style == "comma" ? "pairs" : nil
        }
        let holdsFile = shapes.properties(item ?? schema)?.contains { shapes.isBinary($0.schema) } == true
        if holdsFile || shapes.isBinary(schema) || shapes.isScalar(schema) { return nil }
        let isJSON = encoding?["contentType"]?.text.map(Self.isJSON) ?? shapes.isObject(item ?? schema)
        return !isJSON ? nil : item != nil && !shapes.isScalar(item) ? "jsonItems" : "json"
    }
}
