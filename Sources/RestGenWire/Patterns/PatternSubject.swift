/// The text that a pattern is matched against, with a number for each character.
struct PatternSubject {
    /// ASCII stands for itself, and the numbers from 128 for `others`. CR LF is two characters.
    private(set) var codes: [UInt32] = []
    private var others: [Character] = []

    init(_ text: String) {
        var known: [Character: UInt32] = [:]
        for character in text {
            if character.isASCII {
                for byte in character.utf8 { codes.append(UInt32(byte)) }
            } else if let code = known[character] {
                codes.append(code)
            } else {
                let code = UInt32(truncatingIfNeeded: others.count + 128)
                known[character] = code
                codes.append(code)
                others.append(character)
            }
        }
    }

    /// False outside the text.
    func has(_ set: CharacterClass, at index: Int) -> Bool {
        guard index >= 0, index < codes.count else { return false }
        let code = codes[index]
        return code < 128 ? set.contains(ascii: code) : set.containsOther(others[Int(code) - 128])
    }

    func has(_ anchor: TextPattern.Anchor, at index: Int) -> Bool {
        switch anchor {
        case .start: index == 0
        case .end: index == codes.count
        case .endOfLastLine:
            index == codes.count || index == codes.count - 1 && has(.newline, at: index)
                || codes[index...].elementsEqual([0x0D, 0x0A])
        case .lineStart: index == 0 || has(.newline, at: index - 1)
        case .lineEnd: index == codes.count || has(.newline, at: index)
        case .boundary: has(.word, at: index - 1) != has(.word, at: index)
        case .noBoundary: has(.word, at: index - 1) == has(.word, at: index)
        }
    }

    /// Whether the characters of `earlier` stand at `index` too.
    func repeats(_ earlier: Range<Int>, at index: Int, ignoringCase: Bool) -> Bool {
        guard index >= 0, index + earlier.count <= codes.count else { return false }
        return zip(codes[earlier], codes[index...]).allSatisfy { $0 == $1 || ignoringCase && folded($0) == folded($1) }
    }

    private func folded(_ code: UInt32) -> String {
        (code < 128 ? Character(Unicode.Scalar(UInt8(code))) : others[Int(code) - 128]).lowercased()
    }
}
