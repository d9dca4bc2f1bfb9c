extension TextPattern {
    /// Whether a pattern that repeats a group matches, as `Regex` would say. Nil for any other pattern, and wherever
    /// the two could differ.
    ///
    /// `Regex` backtracks, so `^([a-z]+-?)+$` would take it years over forty letters and a digit.
    static func verdict(of pattern: String, on text: String) -> Bool? {
        let source = Array(pattern.utf8)
        func holds(_ pieces: String...) -> Bool { pieces.contains { source.firstRange(of: $0.utf8) != nil } }
        guard source.contains(0x29), holds(")*", ")+", "){"), source.allSatisfy({ $0 < 0x80 }),
            !holds("(?i)", "\\b", "[:", "[]", "[^]", "--", "~~")
        else { return nil }
        // `Regex` knows every script's letters, takes whole characters, and has its own idea of a line's end.
        let isPlain = text.utf8.allSatisfy { $0 < 0x80 }
        guard !text.contains(where: { $0.isNewline || $0.unicodeScalars.count > 1 }),
            isPlain || !holds("\\w", "\\W", "\\d", "\\D", "\\s", "\\S", "\\p", "\\x", "\\u")
        else { return nil }
        return TextPattern(pattern)?.search(text)
    }
}
