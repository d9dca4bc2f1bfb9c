extension String {
    /// The user's text in single quotes, cut short if it is long, for a message.
    var quoted: String {
        utf8.count > 100 ? "'\(String(unicodeScalars.prefix(80)).printable)...'" : "'\(printable)'"
    }

    /// The text with control characters escaped, so that it can neither break a line nor drive a terminal.
    package var printable: String {
        guard unicodeScalars.contains(where: \.isControl) else { return self }
        return unicodeScalars.map { $0.isControl ? $0.escaped(asASCII: true) : String($0) }.joined()
    }
}

extension Unicode.Scalar {
    var isControl: Bool { value < 0x20 || (value >= 0x7F && value < 0xA0) || value == 0x2028 || value == 0x2029 }
}

extension [String] {
    /// `'a', 'b' or 'c'`.
    var alternatives: String {
        let names = map(\.quoted)
        guard let last = names.last, names.count > 1 else { return names.joined() }
        return names.dropLast().joined(separator: ", ") + " or " + last
    }
}
