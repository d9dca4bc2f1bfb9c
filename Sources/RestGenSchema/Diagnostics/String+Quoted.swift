extension String {
    /// The user's text in single quotes, cut short if it is long, for a message.
    package var quoted: String {
        guard utf8.count > 100 || hasByte(where: { $0 < 0x20 || $0 >= 0x7F }) else { return "'" + self + "'" }
        let text = utf8.count > 100 ? String(unicodeScalars.prefix(80)) + "..." : self
        let shown = text.printable.unicodeScalars.map { $0.isFalseSpace ? $0.escaped(asASCII: true) : String($0) }
        return "'\(shown.joined())'"
    }

    /// The text with control characters escaped, so that it can neither break a line nor drive a terminal.
    package var printable: String {
        guard hasByte(where: { $0 < 0x20 || $0 >= 0x7F }) else { return self }
        return unicodeScalars.map { $0.isControl ? $0.escaped(asASCII: true) : String($0) }.joined()
    }
}

extension Unicode.Scalar {
    var isControl: Bool { value < 0x20 || (value >= 0x7F && value < 0xA0) || value == 0x2028 || value == 0x2029 }

    /// Looks like a space, or like nothing, but is a letter to YAML. Text pasted from a web page often has one.
    var isFalseSpace: Bool {
        [0xA0, 0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF].contains(value) || (0x2000...0x200B).contains(value)
    }
}

extension [String] {
    /// `'a', 'b' or 'c'`.
    var alternatives: String {
        let names = map(\.quoted)
        guard let last = names.last, names.count > 1 else { return names.joined() }
        return names.dropLast().joined(separator: ", ") + " or " + last
    }
}
