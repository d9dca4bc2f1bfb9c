/// Values flattened to the names and texts of a query, a form or a multipart body.
struct FormFields: Sendable {
    struct Field: Sendable {
        let name: String
        /// More than one for a list in the comma style.
        var texts: [String]
        var file: RESTFile?
    }

    private(set) var fields: [Field] = []
    /// A form writes null, an empty list and an empty object as an empty value, so that a patch can clear a field.
    var writesEmpties: Bool = false
    var allowsFiles: Bool = false
    var isForPHP: Bool = false
    private var files: [String: RESTFile] = [:]

    init(writesEmpties: Bool = false, allowsFiles: Bool = false, isForPHP: Bool = false) {
        self.isForPHP = isForPHP
        self.writesEmpties = writesEmpties
        self.allowsFiles = allowsFiles
    }

    var urlEncoded: String {
        let pairs: [String] = fields.map { field in
            let value: String = field.texts.map(PercentEncoding.escape).joined(separator: ",")
            return PercentEncoding.escape(field.name) + "=" + value
        }
        return pairs.joined(separator: "&")
    }

    mutating func add(_ name: String, _ value: any RESTValue, style: RESTListStyle) throws {
        let tree = try WireCoding.tree(value, recipe: nil)
        files = tree.files
        try flatten(tree.json, name: name, style: style, styles: [:])
    }

    mutating func addFields(
        of tree: (json: JSONValue, files: [String: RESTFile]), styles: [String: RESTListStyle], at path: JSONPath? = nil
    ) throws {
        files = tree.files
        var root = tree.json
        if let path, root != .object(JSONObject()) {
            root = .null
            root.set(tree.json, at: path)
        }
        if case .null = root { return }
        guard case .object(let object) = root else { throw ValueFault("it is not a model or a map, so has no fields") }
        for (key, member) in object {
            let style = styles[key] ?? (isForPHP && !key.hasSuffix("[]") ? .brackets : nil)
            try flatten(member, name: key, style: style, styles: styles)
        }
    }

    mutating func splitSort(_ name: String, direction: String) {
        guard let index = fields.lastIndex(where: { $0.name == name }) else { return }
        let words = fields[index].texts.flatMap { $0.split(separator: ",") }
        fields[index].texts = words.map { String($0.hasPrefix("-") ? $0.dropFirst() : $0) }
        fields.insert(Field(name: direction, texts: words.map { $0.hasPrefix("-") ? "desc" : "asc" }), at: index + 1)
    }

    private func text(of value: JSONValue) -> String? {
        if isForPHP, let flag = value.bool { flag ? "1" : "0" } else { value.scalarText }
    }

    private mutating func flatten(
        _ value: JSONValue, name: String, style: RESTListStyle?, styles: [String: RESTListStyle], depth: Int = 0
    ) throws {
        guard depth < 64 else { throw ValueFault("it is nested more than 64 deep") }
        switch value {
        case .object(let object):
            if object.isEmpty, writesEmpties { fields.append(Field(name: name, texts: [])) }
            // Servers that read `a[b]` keep only the last of a repeated name, unless it ends in `[]`.
            let inherited: RESTListStyle = style == .comma ? .comma : .brackets
            for (key, member) in object {
                let style = styles[key] ?? inherited
                try flatten(member, name: "\(name)[\(key)]", style: style, styles: styles, depth: depth + 1)
            }
        case .array(let items):
            let itemName = style == .brackets ? name + "[]" : name
            let texts = items.compactMap(text)
            if items.isEmpty {
                // PHP would read `a[]=` as a list of one item.
                if writesEmpties { fields.append(Field(name: isForPHP ? name : itemName, texts: [])) }
            } else if style == .comma, texts.count == items.count, !texts.contains(where: { files[$0] != nil }) {
                fields.append(Field(name: name, texts: texts))
            } else if let separator = style == .space ? " " : style == .pipe ? "|" : nil, texts.count == items.count {
                // The separator is escaped just as it would be inside an item, so a server could not tell the two apart.
                guard !texts.contains(where: { $0.contains(separator) || files[$0] != nil }) else {
                    throw ValueFault(
                        "an item of '\(name)' is a file, or holds the '\(separator)' that separates the items")
                }
                fields.append(Field(name: name, texts: [texts.joined(separator: separator)]))
            } else {
                // Under `a[][x]` a server starts a new item at a repeated key, which works only if all have the same keys.
                // PHP starts one at every key.
                let needsIndices = isForPHP || style != .brackets || Set(items.compactMap { $0.object?.keys }).count > 1
                for (index, item) in items.enumerated() {
                    var place = itemName
                    if case .array = item { place = "\(name)[\(index)]" }
                    if case .object = item, needsIndices { place = "\(name)[\(index)]" }
                    try flatten(item, name: place, style: style, styles: styles, depth: depth + 1)
                }
            }
        default:
            guard let text = text(of: value) else {
                if writesEmpties { fields.append(Field(name: name, texts: [])) }
                return
            }
            guard allowsFiles || files[text] == nil else {
                throw ValueFault("'\(name)' is a file, which needs a multipart or raw body")
            }
            fields.append(Field(name: name, texts: [text], file: files[text]))
        }
    }
}
