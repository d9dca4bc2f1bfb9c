import RestGenSchema

/// Words for the characters that cannot stand in an identifier.
enum SymbolWords {
    private static let ascii: [Unicode.Scalar: String] = [
        " ": "space", "!": "exclamation", "\"": "quote", "#": "hash", "$": "dollar", "%": "percent", "&": "and",
        "'": "apostrophe", "(": "openParen", ")": "closeParen", "*": "star", "+": "plus", ",": "comma", "-": "minus",
        ".": "dot", "/": "slash", ":": "colon", ";": "semicolon", "<": "less", "=": "equals", ">": "greater",
        "?": "question", "@": "at", "[": "openBracket", "\\": "backslash", "]": "closeBracket", "^": "caret",
        "_": "underscore", "`": "backtick", "{": "openBrace", "|": "bar", "}": "closeBrace", "~": "tilde",
        "\n": "newline", "\r": "return", "\t": "tab",
    ]

    /// The words of a name, with a word for each symbol too: `UTC+2` gives `UTC`, `plus`, `2`.
    static func spellingOut(_ name: String) -> [String] {
        var words: [String] = []
        var run = ""
        for scalar in name.unicodeScalars {
            if scalar != "_", Identifier.canContinue(scalar) {
                run.unicodeScalars.append(scalar)
                continue
            }
            let word = ascii[scalar] ?? scalar.properties.name?.lowercased() ?? "u" + String(scalar.value, radix: 16)
            words += Words.split(run) + Words.split(word)
            run = ""
        }
        words += Words.split(run)
        return words.isEmpty ? ["empty"] : words
    }
}
