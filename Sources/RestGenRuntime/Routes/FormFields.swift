/// Values flattened to the names and texts of a query, a form or a multipart body.
struct FormFields: Sendable {
    enum Dialect: Sendable { case plain, php, django }

    struct Field: Sendable {
        let name: String
        /// More than one for a list in the comma style.
        var texts: [String]
        var file: RESTFile?
        var contentType: String?
        /// Whether it is sent without its name.
        var isBare: Bool = false
    }

    /// How one field of a body differs from the usual.
    struct Part: Sendable {
        var style: RESTListStyle?
        var contentType: String?
        var omitsEmpty: Bool = false
    }

    /// Where a value stands.
    private struct Place {
        /// As it is sent.
        var name: String
        /// The keys that lead to it, without the positions in lists.
        var keys: [String] = []
        var style: RESTListStyle?
        var depth: Int = 0
        var isItem: Bool = false
        var isInsideItem: Bool = false
    }

    private(set) var fields: [Field] = []
    /// A form writes null, an empty list and an empty object as an empty value, so that a patch can clear a field.
    let writesEmpties: Bool
    var omitsEmptyLists: Bool = false
    var allowsFiles: Bool = false
    var dialect: Dialect = .plain
    /// By the wire keys that lead to a field from inside the envelope, joined by dots.
    var parts: [String: Part] = [:]
    /// The parameters whose reserved characters and escapes are kept.
    var reservedNames: Set<String> = []
    private var files: [String: RESTFile] = [:]
    /// By a list's wire key, wherever that stands.
    private var styles: [String: RESTListStyle] = [:]
    private var envelopeLength: Int = 0

    init(writesEmpties: Bool = false) { self.writesEmpties = writesEmpties }

    var urlEncoded: String {
        let pairs: [String] = fields.map { field in
            let isReserved = reservedNames.contains { field.name == $0 || field.name.hasPrefix($0 + "[") }
            let value: String = field.texts.map { isReserved ? Self.reserved($0) : PercentEncoding.escape($0) }.joined(
                separator: ",")
            return field.isBare ? value : PercentEncoding.escape(field.name) + "=" + value
        }
        return pairs.joined(separator: "&")
    }

    mutating func add(_ name: String, _ value: any RESTValue, style: RESTListStyle) throws {
        let tree = try WireCoding.tree(value, recipe: nil)
        (files, styles) = (tree.files, [:])
        try flatten(tree.json, at: Place(name: name, style: style))
    }

    mutating func remove(_ name: String) { fields.removeAll { $0.name == name || $0.name.hasPrefix(name + "[") } }

    mutating func replace(_ old: String, with new: String) {
        for index in fields.indices { fields[index].texts = fields[index].texts.map { $0 == old ? new : $0 } }
    }

    mutating func addFields(
        of tree: (json: JSONValue, files: [String: RESTFile]), styles: [String: RESTListStyle], at path: JSONPath? = nil
    ) throws {
        (files, self.styles) = (tree.files, styles)
        var root = tree.json
        if let path, root != .object(JSONObject()) {
            root = .null
            root.set(tree.json, at: path)
            envelopeLength = path.steps.count { if case .key = $0 { true } else { false } }
        }
        if case .null = root { return }
        guard case .object(let object) = root else { throw ValueFault("it is not a model or a map, so has no fields") }
        for (key, member) in object {
            let style = styles[key] ?? (dialect == .php && !key.hasSuffix("[]") ? .brackets : nil)
            try flatten(member, at: Place(name: key, keys: [key], style: style))
        }
    }

    mutating func splitSort(_ name: String, direction: String) {
        guard let index = fields.lastIndex(where: { $0.name == name }) else { return }
        let words = fields[index].texts.flatMap { $0.split(separator: ",") }
        fields[index].texts = words.map { String($0.hasPrefix("-") ? $0.dropFirst() : $0) }
        fields.insert(Field(name: direction, texts: words.map { $0.hasPrefix("-") ? "desc" : "asc" }), at: index + 1)
    }

    /// `&` would start another parameter, and `+` would be read as a space.
    private static func reserved(_ text: String) -> String {
        PercentEncoding.complete(text).replacing("&", with: "%26").replacing("+", with: "%2B")
    }

    private func text(of value: JSONValue) -> String? {
        if dialect == .php, let flag = value.bool { flag ? "1" : "0" } else { value.scalarText }
    }

    private func part(at place: Place) -> Part? {
        parts.isEmpty ? nil : parts[place.keys.dropFirst(envelopeLength).joined(separator: ".")]
    }

    private mutating func flatten(_ value: JSONValue, at place: Place) throws {
        guard place.depth < 64 else { throw ValueFault("it is nested more than 64 deep") }
        var place = place
        let part = part(at: place)
        place.style = part?.style ?? place.style
        let isEmpty = value == .null || value == [] || value == [:]
        if isEmpty && part?.omitsEmpty == true || value == .null && !writesEmpties { return }
        switch (place.style, value) {
        case (.bare, _):
            fields.append(Field(name: place.name, texts: [value.scalarText ?? value.description], isBare: true))
        case (.jsonItems, .array(let items)):
            for item in items { try addJSON(item, named: place.name, part: part) }
        case (.json, _):
            try addJSON(value, named: place.name, part: part)
        case (_, .object(let object)):
            try flatten(members: object, at: place)
        case (_, .array(let items)):
            try flatten(items: items, at: place)
        default:
            let text = text(of: value)
            let file = text.flatMap { files[$0] }
            guard allowsFiles || file == nil else {
                throw ValueFault("'\(place.name)' is a file, which needs a multipart or raw body")
            }
            if text == nil, !writesEmpties { return }
            fields.append(
                Field(name: place.name, texts: text.map { [$0] } ?? [], file: file, contentType: part?.contentType))
        }
    }

    private mutating func addJSON(_ value: JSONValue, named name: String, part: Part?) throws {
        let text = value.description
        guard !files.keys.contains(where: text.contains) else {
            throw ValueFault("'\(name)' is JSON, so cannot hold a file")
        }
        fields.append(Field(name: name, texts: [text], contentType: part?.contentType ?? "application/json"))
    }

    private mutating func flatten(members: JSONObject, at place: Place) throws {
        if members.isEmpty {
            if writesEmpties, place.style != .flat { fields.append(Field(name: place.name, texts: [])) }
            return
        }
        if place.style == .pairs {
            let texts = try members.filter { $0.value != .null }.flatMap { member in
                guard let text = text(of: member.value), files[text] == nil else {
                    throw ValueFault(
                        "'\(member.key)' in '\(place.name)' is not a scalar, so cannot be joined by commas")
                }
                return [member.key, text]
            }
            return fields.append(Field(name: place.name, texts: texts))
        }
        for (key, member) in members {
            var inner = Place(name: key, keys: place.keys + [key], depth: place.depth + 1)
            inner.isInsideItem = place.isItem || place.isInsideItem
            if place.style != .flat {
                inner.name = place.name + (dialect != .django ? "[\(key)]" : place.isItem ? key : "." + key)
                // Servers that read `a[b]` keep only the last of a repeated name, unless it ends in `[]`.
                inner.style = styles[key] ?? (place.style == .comma ? .comma : dialect == .django ? nil : .brackets)
            }
            try flatten(member, at: inner)
        }
    }

    private mutating func flatten(items: [JSONValue], at place: Place) throws {
        let (name, style) = (place.name, place.style)
        let itemName = style == .brackets ? name + "[]" : name
        let texts = items.compactMap(text)
        if items.isEmpty {
            // PHP would read `a[]=` as a list of one item.
            if writesEmpties, !omitsEmptyLists {
                fields.append(Field(name: dialect == .php ? name : itemName, texts: []))
            }
        } else if style == .comma, texts.count == items.count, !texts.contains(where: { files[$0] != nil }) {
            fields.append(Field(name: name, texts: texts))
        } else if let separator = style == .space ? " " : style == .pipe ? "|" : nil, texts.count == items.count {
            // The separator is escaped just as it would be inside an item, so a server could not tell the two apart.
            guard !texts.contains(where: { $0.contains(separator) || files[$0] != nil }) else {
                throw ValueFault("an item of '\(name)' is a file, or holds the '\(separator)' that separates the items")
            }
            fields.append(Field(name: name, texts: [texts.joined(separator: separator)]))
        } else {
            // Under `a[][x]` a server starts a new item at a repeated key, which works only if all have the same keys.
            // PHP starts one at every key.
            let needsIndices =
                dialect == .php || style != .brackets || Set(items.compactMap { $0.object?.keys }).count > 1
            // Inside an item of another list, Django keeps only the last of a repeated name.
            let indexesAll = dialect == .django && (place.isItem || place.isInsideItem)
            for (index, item) in items.enumerated() {
                var inner = place
                let isIndexed = indexesAll || item.array != nil || (item.object != nil && needsIndices)
                (inner.name, inner.depth, inner.isItem) = (
                    isIndexed ? "\(name)[\(index)]" : itemName, place.depth + 1, true
                )
                try flatten(item, at: inner)
            }
        }
    }
}
