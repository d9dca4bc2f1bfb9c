import RestGenSchema

/// A schema's prose as the lines of a `///` comment, from which no character can escape.
struct DocComment {
    private(set) var lines: [String] = []

    init(_ text: String?) { add(text) }

    /// Adds a paragraph.
    mutating func add(_ text: String?) {
        guard let text, !text.isEmpty else { return }
        let paragraph = Self.lines(of: text)
        if !lines.isEmpty, !paragraph.isEmpty { lines.append("") }
        lines += paragraph
    }

    /// Says in prose what an attribute cannot, since generated code must use the declaration without a warning.
    mutating func add(_ deprecation: Deprecation?) {
        add(deprecation.map { "- Warning: Deprecated." + ($0.message.map { " " + $0 } ?? "") })
    }

    var context: TemplateValue { .list(lines.isEmpty ? [] : lines.map { .string($0) }) }

    static func attribute(for deprecation: Deprecation) -> String {
        "@available(*, deprecated" + (deprecation.message.map { ", message: " + StringLiteral.quoted($0) } ?? "") + ")"
    }

    private static func lines(of text: String) -> [String] {
        let text = text.hasByte { ($0 < 0x20 && $0 != 0x0A) || $0 >= 0x7F } ? visible(text) : text
        return text.withBytes { bytes, count in
            var (lines, start, kept) = ([String](), 0, 0)
            while start <= count {
                var end = start
                while end < count, bytes[end] != 0x0A { end &+= 1 }
                let line = end - start == count ? text : String(bytes, from: start, to: end)
                lines += LineWrapping.prose(line, width: 108)
                if start < end, bytes[start] &- 0x21 < 0x5E || !line.allSatisfy({ $0.isWhitespace }) {
                    kept = lines.count
                }
                start = end + 1
            }
            if kept < lines.count { lines.removeLast(lines.count - kept) }
            return lines
        }
    }

    /// The text with each kind of line break as `\n`, and a space for whatever else cannot be seen.
    private static func visible(_ text: String) -> String {
        var (result, previous): (String, UInt32) = ("", 0)
        for scalar in text.unicodeScalars {
            let value = scalar.value
            defer { previous = value }
            if value &- 0x0A < 4 || value == 0x85 || value == 0x2028 || value == 0x2029 {
                if value != 0x0A || previous != 0x0D { result += "\n" }
            } else {
                result.unicodeScalars.append(StringLiteral.isInvisible(scalar) ? " " : scalar)
            }
        }
        return result
    }
}
