import RestGenJSON
import RestGenSchema

/// Lays a blueprint out for a raw string literal, with a line for each type, resource, listed record and route.
enum BlueprintText {
    static func lines(of blueprint: JSONValue) -> [String] {
        let members = (blueprint.object ?? [:]).map { key, value -> [String] in
            let label = JSONValue.string(key).description + ": "
            guard let items = value.array, !items.isEmpty else { return [label + value.description] }
            return block(label + "[", items.map(lines(ofItem:)), "]")
        }
        return block("{", members, "}").map(escaped)
    }

    private static func lines(ofItem item: JSONValue) -> [String] {
        guard var rest = item.object, let records = rest["fixtures"]?.array, !records.isEmpty else {
            return [item.description]
        }
        rest["fixtures"] = nil
        let head = JSONValue.object(rest).description.dropLast() + ",\"fixtures\":["
        return block(String(head), records.map { [$0.description] }, "]}")
    }

    private static func block(_ head: String, _ items: [[String]], _ tail: String) -> [String] {
        var lines = [head]
        for (index, item) in items.enumerated() {
            lines += item.map { "  " + $0 }
            if index < items.count - 1 { lines[lines.count - 1] += "," }
        }
        return lines + [tail]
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
