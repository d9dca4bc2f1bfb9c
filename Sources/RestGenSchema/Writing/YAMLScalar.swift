/// A scalar's text, and the ways in which YAML can spell it.
struct YAMLScalar {
    /// What some version of YAML reads as other than a string, in lower case.
    private static let typedWords: Set<String> = [
        "~", "null", "true", "false", "yes", "no", "on", "off", "y", "n", "<<", "=", ".inf", "+.inf", "-.inf", ".nan",
    ]
    private static let indicators: Set<UInt8> = Set("-?:,[]{}#&*!|>'\"%@` ".utf8)
    /// Of numbers in any base, and of timestamps.
    private static let numericBytes: Set<UInt8> = Set("0123456789abcdefABCDEFxXoO_+-.:, tTZ".utf8)

    private let text: String
    private let isPlain: Bool
    private var hasBreak: Bool = false
    private var hasTab: Bool = false
    private var needsEscapes: Bool = false
    /// Holds `: ` or ` #`.
    private var endsPlainText: Bool = false
    private var endsFlowText: Bool = false

    init(_ text: String, isPlain: Bool) {
        self.text = text
        self.isPlain = isPlain
        var isASCII = true
        var copy = text
        // A bare loop over bytes, since the plugins' tool is built without optimisation.
        copy.withUTF8 { buffer in
            guard let bytes = buffer.baseAddress else { return }
            let count = buffer.count
            var index = 0
            while index < count {
                let byte = bytes[index]
                index += 1
                if byte >= 0x61 && byte <= 0x7A { continue }
                if byte == 0x0A {
                    hasBreak = true
                } else if byte == 0x09 {
                    hasTab = true
                } else if byte < 0x20 || byte >= 0x7F {
                    isASCII = false
                } else if byte == 0x3A {
                    endsFlowText = true
                    if index == count || bytes[index] == 0x20 { endsPlainText = true }
                } else if byte == 0x20 {
                    if index == count || bytes[index] == 0x23 { endsPlainText = true }
                } else if byte == 0x2C || byte == 0x3F || byte | 0x20 == 0x7B || byte | 0x20 == 0x7D {
                    endsFlowText = true
                }
            }
        }
        needsEscapes = !isASCII && text.unicodeScalars.contains(where: Self.isUnprintable)
    }

    /// A plain `<<` would merge, and an empty key cannot be plain.
    init(key entry: Node.Entry) {
        self.init(entry.key, isPlain: entry.isKeyPlain && entry.key != "<<" && !entry.key.isEmpty)
    }

    /// Whether this is several lines that `|` or `|-` gives back exactly.
    var suitsLiteralBlock: Bool {
        guard hasBreak, !needsEscapes else { return false }
        let body = text.utf8.dropLast(text.utf8.last == 0x0A ? 1 : 0)
        guard let first = body.first, let last = body.last else { return false }
        return first > 0x20 && last > 0x20 && body.contains(0x0A)
    }

    func inline(inFlow: Bool) -> String {
        guard let first = text.utf8.first else { return isPlain ? "" : "\"\"" }
        if hasBreak || hasTab || needsEscapes || endsPlainText || (inFlow && endsFlowText) { return quoted }
        if Self.indicators.contains(first) {
            guard first == 0x2D, let second = text.utf8.dropFirst().first, second != 0x20, second != 0x2D
            else { return quoted }
        }
        if first == 0x2E, text.utf8.starts(with: "...".utf8) { return quoted }
        return !isPlain && looksTyped(first: first) ? quoted : text
    }

    private func looksTyped(first: UInt8) -> Bool {
        if text.utf8.count <= 5, Self.typedWords.contains(text.lowercased()) { return true }
        guard first >= 0x2B, first <= 0x39, first != 0x2F else { return false }
        return text.utf8.allSatisfy(Self.numericBytes.contains)
    }

    private var quoted: String {
        let hasSpecials = text.utf8.contains { $0 == 0x22 || $0 == 0x5C }
        if !hasBreak, !hasTab, !needsEscapes {
            if !hasSpecials { return "\"\(text)\"" }
            if !text.utf8.contains(0x27) { return "'\(text)'" }
        }
        var result = "\""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "\"": result += "\\\""
            case "\\": result += "\\\\"
            case "\n": result += "\\n"
            case "\r": result += "\\r"
            case "\t": result += "\\t"
            case _ where Self.isUnprintable(scalar):
                let digits = String(scalar.value, radix: 16, uppercase: true)
                result += "\\u" + String(repeating: "0", count: 4 - digits.count) + digits
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result + "\""
    }

    /// Controls, YAML 1.1's further line breaks, and marks that reorder what an editor shows. All are below U+10000.
    private static func isUnprintable(_ scalar: Unicode.Scalar) -> Bool {
        let value = scalar.value
        if value < 0xA0 { return value >= 0x7F || (value < 0x20 && value != 0x09 && value != 0x0A) }
        return (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069) || value == 0xFEFF
            || value == 0xFFFE || value == 0xFFFF
    }
}
