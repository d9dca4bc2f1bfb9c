import RestGenJSON
import RestGenWire

/// Makes JSON of elements, as the schema's types lead it.
///
/// What does not fit its type becomes the JSON that it looks like, for the model's reader to refuse by its path.
struct ElementReader {
    let types: TypeLayouts
    /// The depth of a patch's own fields. There a repeated element that never occurs is no change, not an empty list.
    var patchDepth: Int?
    private var style: XMLStyle { types.style }

    func value(of element: Element, as layout: Layout, _ nesting: Nesting) throws -> JSONValue {
        if element.isNil || style == .django && layout.isOptional && element.children.isEmpty && element.text.isEmpty {
            return .null
        }
        switch types.form(of: layout) {
        case .word(let shape) where element.children.isEmpty:
            return word(element.text, as: shape, isOptional: layout.isOptional)
        case .list where !element.children.isEmpty || element.isBlank:
            return try list(element.children, as: layout, nesting)
        case .object(let members)
        where !element.children.isEmpty || element.isBlank || members.all.contains(where: \.naming.isText):
            return try object(element, members: members, nesting)
        case .union(let variants, let tag):
            return try value(of: element, among: variants, tag: tag, nesting)
        case .untyped, .word, .list, .object:
            return try untyped(element, nesting)
        }
    }

    private func list(_ elements: [Element], as layout: Layout, _ nesting: Nesting) throws -> JSONValue {
        let (inner, layout) = (try nesting.deeper(), types.expanded(layout))
        return .array(
            try elements.indices.map { try value(of: elements[$0], as: layout.item($0, of: elements.count), inner) })
    }

    private func object(_ element: Element, members: Members, _ nesting: Nesting) throws -> JSONValue {
        let inner = try nesting.deeper()
        var children = Dictionary(grouping: element.children) { spelling($0.name) }
        var attributes = element.attributes
        var result = JSONObject()
        let reader = ElementReader(types: types, patchDepth: patchDepth.map { $0 - 1 })
        let claimed =
            element.children.contains { $0.name.utf8.contains(0x3A) } || !attributes.isEmpty
            ? Set(members.all.map { spelling($0.naming.qualifiedName) }) : []
        for member in members.all {
            if member.naming.isAttribute || member.naming.isText {
                let text =
                    member.naming.isText ? element.text : take(member.naming, from: &attributes, besides: claimed)
                guard let text, case .word(let shape) = types.form(of: member.layout) else { continue }
                result[member.key] = word(text, as: shape, isOptional: member.layout.isOptional)
            } else if let found = take(member.naming, from: &children, besides: claimed) {
                result[member.key] = try reader.value(
                    of: found, as: member.layout, isRepeated: member.isRepeated, inner)
            } else if member.isRepeated, patchDepth != 0, !member.layout.isOptional {
                result[member.key] = []
            }
        }
        for child in element.children {
            guard let found = children.removeValue(forKey: spelling(child.name)) else { continue }
            let isRepeated = members.others.isList && style == .plain
            result.addIfAbsent(
                spelling(child.name), try reader.value(of: found, as: members.others, isRepeated: isRepeated, inner))
        }
        // They are kept so that an update which sends the whole record back erases nothing.
        if style == .plain, members.extra == nil {
            for (name, text) in attributes.sorted(by: <) { result.addIfAbsent("@" + name, .string(text)) }
        }
        return .object(result)
    }

    /// The value of all the elements of one name.
    private func value(of elements: [Element], as layout: Layout, isRepeated: Bool, _ nesting: Nesting) throws
        -> JSONValue
    {
        guard elements.count == 1 else { return try list(elements, as: isRepeated ? layout : .untyped, nesting) }
        let isNull = elements[0].isNil && !layout.item(0, of: 1).isOptional
        return try isRepeated && !isNull
            ? list(elements, as: layout, nesting) : value(of: elements[0], as: layout, nesting)
    }

    /// A server chooses its own prefixes, so a name under any other will do if no member has that one.
    private func take<Value>(_ naming: XMLNaming, from values: inout [String: Value], besides claimed: Set<String>)
        -> Value?
    {
        if let exact = values.removeValue(forKey: spelling(naming.qualifiedName)) { return exact }
        guard !claimed.isEmpty || naming.prefix != nil else { return nil }
        let local = spelling(naming.name ?? "")
        let other = values.keys.filter { $0.localName == local && !claimed.contains($0) && !$0.hasPrefix("xmlns:") }
            .min()
        return other.flatMap { values.removeValue(forKey: $0) }
    }

    private func value(of element: Element, among variants: [TypeLayouts.Variant], tag: String?, _ nesting: Nesting)
        throws
        -> JSONValue
    {
        let names = Set((element.children.map(\.name) + element.attributes.keys).map { spelling($0.localName) })
        let has = { (member: Members.Member) in names.contains(spelling(member.naming.name ?? "")) }
        let word = tag.flatMap { tag in
            element.children.first { spelling($0.name.localName) == spelling(tag) }?.text ?? element.attributes[tag]
        }?.trimmingXMLSpace
        let members = types.choice(among: variants, tag: word, has: has)
        let isObject = word != nil || members?.all.contains(where: has) == true
        if !isObject, element.children.isEmpty, !isMarkedList(element) {
            let words = variants.compactMap { variant -> JSONValue? in
                guard case .word(let shape) = types.form(of: variant.layout) else { return nil }
                return self.word(element.text, as: shape, isOptional: false)
            }
            // Rails marks whatever is not text. Elsewhere text is a number only if that would be written the same.
            let isText = style == .rails && element.attributes["type"] == nil
            let exact = words.first {
                isText ? $0.string != nil : $0.string == nil && $0.description == element.text.lowercased()
            }
            if let value = exact ?? words.first(where: { $0.string != nil }) ?? words.first { return value }
        }
        if !isObject, style == .plain || isMarkedList(element) || element.isBlank,
            let variant = variants.first(where: \.layout.isList)
        {
            return try list(element.children, as: variant.layout, nesting)
        }
        guard let members else { return try untyped(element, nesting) }
        var value = try object(element, members: members, nesting)
        if let tag, let word, value[tag] == nil { value.set(.string(word), at: JSONPath(key: tag)) }
        return value
    }

    private func untyped(_ element: Element, _ nesting: Nesting) throws -> JSONValue {
        if isMarkedList(element) { return try list(element.children, as: .untyped, nesting) }
        if !element.children.isEmpty || style == .plain && !element.attributes.isEmpty {
            var value = try object(element, members: Members([], extra: nil), nesting)
            if element.children.isEmpty, !element.isBlank {
                value.set(.string(element.text), at: JSONPath(key: "#text"))
            }
            return value
        }
        switch style == .rails ? element.attributes["type"] : nil {
        case "integer", "float", "double": return word(element.text, as: .scalar(.decimal), isOptional: true)
        case "boolean": return word(element.text, as: .scalar(.bool), isOptional: true)
        default: return style == .django && element.text.isEmpty ? .null : .string(element.text)
        }
    }

    private func isMarkedList(_ element: Element) -> Bool {
        style == .rails && element.attributes["type"] == "array"
            || style == .django && element.children.first?.name == "list-item"
    }

    private func word(_ text: String, as shape: Shape, isOptional: Bool) -> JSONValue {
        if shape == .scalar(.string) || shape == .coded(.emptyAsNull, .scalar(.string)) { return .string(text) }
        if case .coded(.commaList, _) = shape { return .string(text) }
        let trimmed = text.trimmingXMLSpace
        let scalar = types.scalar(of: shape)
        if case .coded(.table(let pairs), _) = shape,
            let pair = pairs.first(where: {
                $0.wire.string.map { $0 == trimmed } ?? ($0.wire.description == trimmed.lowercased())
            })
        {
            return pair.wire
        }
        if scalar == .data { return .string(String(decoding: text.utf8.filter { !$0.isXMLSpace }, as: UTF8.self)) }
        if trimmed.isEmpty, isOptional { return .null }
        if scalar.isNumber, let number = JSONNumber(loosely: trimmed) { return .number(number) }
        return (scalar == .bool ? scalar.read(.string(trimmed), isText: true) : nil) ?? .string(trimmed)
    }

    /// Rails reads a dash in a name as an underscore.
    private func spelling(_ name: String) -> String {
        guard style == .rails, name.utf8.contains(0x2D) else { return name }
        return String(decoding: name.utf8.map { $0 == 0x2D ? 0x5F : $0 }, as: UTF8.self)
    }
}
