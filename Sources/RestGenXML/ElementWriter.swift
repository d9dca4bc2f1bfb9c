import Foundation
import RestGenJSON
import RestGenWire

/// Writes JSON as a document, with the names that the schema gives.
struct ElementWriter {
    private typealias Attributes = [String: String]

    private let types: TypeLayouts
    /// The depth of a patch's own fields, where leaving one out means no change.
    private let patchDepth: Int?
    private var bytes: [UInt8] = Array(#"<?xml version="1.0" encoding="UTF-8"?>"#.utf8)
    private var path: [JSONPath.Step] = []
    private var style: XMLStyle { types.style }

    private init(types: TypeLayouts, patchDepth: Int?) { (self.types, self.patchDepth) = (types, patchDepth) }

    static func document(
        _ value: JSONValue, as layout: Layout, root: XMLNaming, types: TypeLayouts, patchDepth: Int? = nil
    ) throws -> Data {
        try DeepRecursion.run { nesting in
            var writer = ElementWriter(types: types, patchDepth: patchDepth)
            try writer.element(value, as: layout, named: types.style.settling(root, key: "root"), nesting)
            return Data(writer.bytes)
        }
    }

    private mutating func element(_ value: JSONValue, as layout: Layout, named naming: XMLNaming, _ nesting: Nesting)
        throws
    {
        var attributes = Self.declaration(naming)
        let (name, layout) = (naming.qualifiedName, variant(of: layout, for: value))
        switch value {
        case .null:
            if style == .rails { attributes["nil"] = "true" }
            if style == .plain {
                (attributes["xsi:nil"], attributes["xmlns:xsi"]) = ("true", "http://www.w3.org/2001/XMLSchema-instance")
            }
            try start(name, attributes)
        case .bool, .number, .string:
            if style == .rails { attributes["type"] = railsType(of: value, as: layout) }
            try start(name, attributes)
            try escape(text(of: value))
        case .array(let items):
            if style == .rails { attributes["type"] = "array" }
            try start(name, attributes)
            var item = XMLNaming(name: naming.item)
            item.prefix = naming.prefix
            try elements(items, as: layout, named: style.settling(item, key: ""), nesting)
        case .object(let object):
            let members =
                if case .object(let members) = types.form(of: layout) { members } else { Members([], extra: nil) }
            try self.object(object, members: members, name: name, attributes: attributes, nesting.deeper())
        }
        bytes += "</\(name)>".utf8
    }

    private mutating func elements(_ items: [JSONValue], as layout: Layout, named naming: XMLNaming, _ nesting: Nesting)
        throws
    {
        let (inner, layout) = (try nesting.deeper(), types.expanded(layout))
        for (index, item) in items.enumerated() {
            path.append(.index(index))
            try element(item, as: layout.item(index, of: items.count), named: naming, inner)
            path.removeLast()
        }
    }

    private mutating func object(
        _ object: JSONObject, members: Members, name: String, attributes: Attributes, _ nesting: Nesting
    ) throws {
        var (attributes, content) = (attributes, [(member: Members.Member, value: JSONValue)]())
        for (key, value) in object {
            path.append(.key(key))
            let member = try members[key] ?? undeclared(key, in: members)
            if !member.naming.isAttribute {
                content.append((member, value))
            } else if !value.isNull {
                attributes.merge(Self.declaration(member.naming)) { own, _ in own }
                attributes.merge([member.naming.qualifiedName: try text(of: value)]) { own, _ in own }
            } else {
                try refuseInPatch()
            }
            path.removeLast()
        }
        try start(name, attributes)
        for (member, value) in content {
            path.append(.key(member.key))
            let isUntypedList =
                if case .untyped = types.form(of: member.layout) { style == .plain && value.array != nil } else {
                    false
                }
            if member.naming.isText {
                if !value.isNull { try escape(text(of: value)) }
            } else if member.isRepeated || isUntypedList, value.isNull || value.array != nil {
                if value.array?.isEmpty != false { try refuseInPatch() }
                try elements(value.array ?? [], as: member.layout, named: member.naming, nesting)
            } else {
                try element(value, as: member.layout, named: member.naming, nesting)
            }
            path.removeLast()
        }
    }

    /// The keys of a map are the user's, so they are plain names. Untyped values may be attributes or text, as they were read.
    private func undeclared(_ key: String, in members: Members) throws -> Members.Member {
        let isAsRead = style == .plain && members.extra == nil
        var naming = style.settling(XMLNaming(), key: key)
        naming.isText = isAsRead && key == "#text"
        naming.isAttribute = isAsRead && key.utf8.first == 0x40
        if naming.isAttribute { naming.name = String(decoding: key.utf8.dropFirst(), as: UTF8.self) }
        guard isAsRead || !key.utf8.contains(0x3A) else { throw fault("has a name that XML cannot hold") }
        return Members.Member(key: key, layout: members.others, naming: naming)
    }

    private func variant(of layout: Layout, for value: JSONValue) -> Layout {
        guard case .union(let variants, let tag) = types.form(of: layout) else { return layout }
        guard value.object != nil else {
            return variants.first { $0.layout.isList && value.array != nil }?.layout ?? .untyped
        }
        let members = types.choice(among: variants, tag: tag.flatMap { value[$0]?.string }) { value[$0.key] != nil }
        return members.map(Layout.object) ?? .untyped
    }

    private func railsType(of value: JSONValue, as layout: Layout) -> String? {
        let scalar: ScalarType? =
            if case .word(let shape) = types.form(of: layout) { types.scalar(of: shape) } else { nil }
        switch value {
        case .bool: return "boolean"
        case .number(let number) where scalar != .double:
            return number.text.utf8.allSatisfy { $0 == 0x2D || (0x30...0x39).contains($0) }
                ? "integer" : scalar == nil ? "float" : "decimal"
        case .number: return "float"
        // Without a type, Rails reads an empty element as nil.
        case .string(""): return "string"
        default: return scalar == .datetime ? "dateTime" : scalar == .date ? "date" : nil
        }
    }

    private func text(of value: JSONValue) throws -> String {
        switch value {
        case .string(let text): text
        case .bool(let flag) where style == .django: flag ? "True" : "False"
        case .bool, .number: value.description
        case .null, .array, .object: throw fault("is \(value.kind.phrase), which an attribute or text cannot hold")
        }
    }

    private static func declaration(_ naming: XMLNaming) -> Attributes {
        naming.namespace.map { [naming.prefix.map { "xmlns:" + $0 } ?? "xmlns": $0] } ?? [:]
    }

    private mutating func start(_ name: String, _ attributes: Attributes) throws {
        bytes += try "<\(checked(name))".utf8
        for (name, text) in attributes.sorted(by: <) {
            bytes += try " \(checked(name))=\"".utf8
            try escape(text, inAttribute: true)
            bytes.append(0x22)
        }
        bytes.append(0x3E)
    }

    private func checked(_ name: String) throws -> String {
        let parts = name.unicodeScalars.split(separator: ":", omittingEmptySubsequences: false)
        guard parts.count <= 2, parts.allSatisfy({ XMLNaming.isName(String($0)) }) else {
            throw fault("has a name that XML cannot hold")
        }
        return name
    }

    private mutating func escape(_ text: String, inAttribute: Bool = false) throws {
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": bytes += "&amp;".utf8
            case "<": bytes += "&lt;".utf8
            case ">": bytes += "&gt;".utf8
            // A parser would respell this white space.
            case "\t" where inAttribute, "\n" where inAttribute, "\"" where inAttribute, "\r":
                bytes += "&#\(scalar.value);".utf8
            case "\t", "\n", " "..."\u{FFFD}", "\u{10000}"...: UTF8.encode(scalar) { bytes.append($0) }
            default: throw fault("has the character U+\(String(format: "%04X", scalar.value)), which XML cannot hold")
            }
        }
    }

    private func refuseInPatch() throws {
        guard path.count - 1 == patchDepth else { return }
        throw fault("cannot be cleared by a patch: in XML it would be left out, which means no change")
    }

    private func fault(_ text: String) -> XMLFault {
        XMLFault((path.isEmpty ? "the value " : "the value at \(JSONPath(steps: path)) ") + text)
    }
}
