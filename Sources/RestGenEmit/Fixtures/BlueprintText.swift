import RestGenJSON
import RestGenSchema

/// Lays a blueprint out for a raw string literal, so that a reviewer can read it and a change is a small diff.
struct BlueprintText: ~Copyable {
    /// What fits beside the literal's own indentation, and before a comma.
    private static let width: Int = 107

    private var lines: [String] = []
    private var line: JSONWriter = JSONWriter()

    static func lines(of blueprint: JSONValue) -> [String] {
        var text = BlueprintText()
        text.write(blueprint, indent: "")
        text.endLine(indenting: "")
        return text.lines
    }

    private mutating func write(_ value: JSONValue, indent: String) {
        let (start, count) = (line.count, Self.count(of: value))
        if writeOnOneLine(value) || count == 0 { return }
        line.count = start
        line.literal(value.array == nil ? "{" : "[")
        let inner = indent + "  "
        for index in 0..<count {
            if index > 0 { line.literal(",") }
            endLine(indenting: inner)
            write(startPart(index, of: value), indent: inner)
        }
        endLine(indenting: indent)
        line.literal(value.array == nil ? "}" : "]")
    }

    /// False if it is too long, or holds several objects in a list: fields, records and routes get a line each.
    private mutating func writeOnOneLine(_ value: JSONValue) -> Bool {
        let count = Self.count(of: value)
        if count == 0 {
            line.value(value)
        } else {
            guard count == 1 || value.array?.first?.object == nil else { return false }
            line.literal(value.array == nil ? "{" : "[")
            for index in 0..<count {
                if index > 0 { line.literal(", ") }
                guard writeOnOneLine(startPart(index, of: value)) else { return false }
            }
            line.literal(value.array == nil ? "}" : "]")
        }
        return line.count <= Self.width
    }

    /// Gives an item, or writes a member's key and gives its value.
    private mutating func startPart(_ index: Int, of value: JSONValue) -> JSONValue {
        guard let object = value.object else { return value.array?[index] ?? .null }
        line.string(object.keys[index])
        line.literal(": ")
        return object.values[index]
    }

    private mutating func endLine(indenting indent: String) {
        lines.append(Self.escaped(line.text))
        line.count = 0
        line.raw(indent)
    }

    private static func count(of value: JSONValue) -> Int { value.object?.count ?? value.array?.count ?? 0 }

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
