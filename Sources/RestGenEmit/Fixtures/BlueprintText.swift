import RestGenJSON
import RestGenSchema

/// Lays a blueprint out for a raw string literal, so that a reviewer can read it and a change is a small diff.
enum BlueprintText {
    /// What fits beside the literal's own indentation.
    private static let width: Int = 108

    static func lines(of blueprint: JSONValue) -> [String] {
        var lines: [String] = []
        append(blueprint, after: "", indent: "", to: &lines)
        return lines.map(escaped)
    }

    private static func append(_ value: JSONValue, after label: String, indent: String, to lines: inout [String]) {
        let (head, parts) = (indent + label, parts(of: value))
        if let text = oneLine(value, within: parts.isEmpty ? .max : width - head.utf8.count - 1) {
            return lines.append(head + text)
        }
        lines.append(head + (value.array == nil ? "{" : "["))
        for (index, part) in parts.enumerated() {
            append(part.value, after: part.label, indent: indent + "  ", to: &lines)
            if index < parts.count - 1 { lines[lines.count - 1] += "," }
        }
        lines.append(indent + (value.array == nil ? "}" : "]"))
    }

    /// Nil if it is too long, or holds several objects in a list: fields, records and routes get a line each.
    private static func oneLine(_ value: JSONValue, within room: Int) -> String? {
        let parts = parts(of: value)
        guard !parts.isEmpty else { return value.description }
        guard parts.count == 1 || value.array?.first?.object == nil else { return nil }
        var text = ""
        for (label, part) in parts {
            text += (text.isEmpty ? "" : ", ") + label
            guard let inner = oneLine(part, within: room - text.utf8.count - 2) else { return nil }
            text += inner
            guard text.utf8.count + 2 <= room else { return nil }
        }
        return value.array == nil ? "{\(text)}" : "[\(text)]"
    }

    private static func parts(of value: JSONValue) -> [(label: String, value: JSONValue)] {
        value.object?.map { (JSONValue.string($0.key).description + ": ", $0.value) } ?? value.array?.map { ("", $0) }
            ?? []
    }

    /// Only `\#` and `"""#` mean anything in the literal. Those, and what a reviewer could not see, can occur only
    /// inside JSON strings, where JSON's own escapes can stand for them.
    private static func escaped(_ line: String) -> String {
        guard line.hasByte(where: { $0 == 0x23 || $0 > 0x7E }) else { return line }
        var (text, last, beforeLast): (String, Unicode.Scalar, Unicode.Scalar) = ("", " ", " ")
        for scalar in line.unicodeScalars {
            let isDelimiter = scalar.value == 0x23 && (last == "\\" || last == "\"" && beforeLast == "\"")
            if isDelimiter || StringLiteral.isInvisible(scalar) {
                for unit in scalar.utf16 { text += "\\u" + String(0x10000 + Int(unit), radix: 16).dropFirst() }
            } else {
                text.unicodeScalars.append(scalar)
            }
            (beforeLast, last) = (last, scalar)
        }
        return text
    }
}
