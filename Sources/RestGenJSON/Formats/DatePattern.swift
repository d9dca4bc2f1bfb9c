/// A date format in Unicode's letters, such as `dd/MM/yyyy`. It is always Gregorian, English and UTC, so that
/// a user's region or 12-hour setting cannot change what goes over the wire.
package struct DatePattern: Sendable {
    package struct SyntaxError: Error, CustomStringConvertible {
        package let description: String
    }

    enum Piece: Equatable, Sendable {
        case text(String)
        /// A letter, and how often it is repeated.
        case field(Character, Int)
    }

    package let text: String
    let pieces: [Piece]

    private static let widths: [Character: ClosedRange<Int>] = [
        "y": 1...4, "M": 1...4, "d": 1...2, "E": 1...4, "H": 1...2, "h": 1...2, "a": 1...1, "m": 1...2, "s": 1...2,
        "S": 1...9, "Z": 1...5, "X": 1...5, "x": 1...5, "z": 1...3,
    ]

    package init(_ text: String) throws(SyntaxError) {
        self.text = text
        var pieces: [Piece] = []
        var rest = text[...]
        var isQuoted = false
        while let character = rest.popFirst() {
            if character == "'" {
                if rest.first == "'" { pieces.append(.text(String(rest.removeFirst()))) } else { isQuoted.toggle() }
            } else if isQuoted || !(character.isASCII && character.isLetter) {
                pieces.append(.text(String(character)))
            } else {
                let width = 1 + rest.prefix { $0 == character }.count
                rest.removeFirst(width - 1)
                guard Self.widths[character]?.contains(width) == true else { throw Self.unknown(character, width) }
                pieces.append(.field(character, width))
            }
        }
        self.pieces = pieces
        if isQuoted { throw SyntaxError(description: "a quote in the date format '\(text)' is not closed") }
        guard has("y") else { throw SyntaxError(description: "the date format '\(text)' has no year (yyyy)") }
        guard has("M") || !has("d") else {
            throw SyntaxError(description: "the date format '\(text)' has a day but no month (MM; mm is minutes)")
        }
        guard has("a") || !has("h") else {
            throw SyntaxError(description: "the date format '\(text)' has a 12-hour clock but no 'a'; HH is 24 hours")
        }
    }

    /// Whether the format holds a time of day.
    package var hasTime: Bool { has("H") || has("h") }

    private func has(_ letter: Character) -> Bool {
        pieces.contains { if case .field(letter, _) = $0 { true } else { false } }
    }

    private static func unknown(_ letter: Character, _ width: Int) -> SyntaxError {
        let hint =
            letter == "Y" || letter == "D"
            ? "write it in lower case" : "the letters are y M d E H h a m s S Z X x z, and other text goes in 'quotes'"
        return SyntaxError(
            description: "a date format cannot hold '\(String(repeating: letter, count: width))'; \(hint)")
    }
}
