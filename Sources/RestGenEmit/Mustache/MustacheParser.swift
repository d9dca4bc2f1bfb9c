/// Turns a template's text into nodes.
struct MustacheParser {
    private struct Tag {
        /// The character after the opening delimiter, or nil for a plain variable.
        let sigil: Unicode.Scalar?
        let content: String
        let range: Range<Int>
    }

    private let template: String
    private let bytes: [UInt8]
    /// What a partial's tag was indented by. It goes before each line of the template, but not into values.
    private let indentation: String
    private var opener: [UInt8] = Array("{{".utf8)
    private var closer: [UInt8] = Array("}}".utf8)
    private var nodes: [MustacheNode] = []
    private var openSections: [(name: MustacheNode.Name, inverted: Bool, siblings: [MustacheNode])] = []

    static func parse(_ text: String, named name: String, indentation: String) throws(MustacheError) -> [MustacheNode] {
        var parser = MustacheParser(template: name, text: text, indentation: indentation)
        return try parser.parse()
    }

    private init(template: String, text: String, indentation: String) {
        self.template = template
        self.bytes = Array(text.utf8)
        self.indentation = indentation
    }

    private mutating func parse() throws(MustacheError) -> [MustacheNode] {
        var position = 0
        while let start = find(opener, from: position) {
            let tag = try tag(at: start)
            if let line = standaloneLine(of: tag) {
                addText(position..<line.lowerBound, continuesLine: false)
                try add(tag, partialIndentation: indentation + text(line.lowerBound..<start))
                position = line.upperBound
            } else {
                addText(position..<start, continuesLine: true)
                try add(tag, partialIndentation: "")
                position = tag.range.upperBound
            }
        }
        addText(position..<bytes.count, continuesLine: false)
        if let open = openSections.last {
            throw error("section '\(open.name.text)' is never closed", at: open.name.offset)
        }
        return nodes
    }

    private func tag(at start: Int) throws(MustacheError) -> Tag {
        var contentStart = start + opener.count
        var sigil: Unicode.Scalar?
        if contentStart < bytes.count, "#^/>!&{=".utf8.contains(bytes[contentStart]) {
            sigil = Unicode.Scalar(bytes[contentStart])
            contentStart += 1
        }
        let ending = (sigil == "{" ? [UInt8(ascii: "}")] : sigil == "=" ? [UInt8(ascii: "=")] : []) + closer
        guard let end = find(ending, from: contentStart) else {
            throw error("this tag has no closing '\(String(decoding: ending, as: UTF8.self))'", at: start)
        }
        var content = contentStart..<end
        while let first = content.first, bytes[first] <= UInt8(ascii: " ") { content.removeFirst() }
        while let last = content.last, bytes[last] <= UInt8(ascii: " ") { content.removeLast() }
        if content.isEmpty, sigil != "!" { throw error("this tag has no name", at: start) }
        return Tag(sigil: sigil, content: text(content), range: start..<end + ending.count)
    }

    /// The whole line, with its ending, when a tag that prints no value is alone on it.
    private func standaloneLine(of tag: Tag) -> Range<Int>? {
        guard let sigil = tag.sigil, sigil != "&", sigil != "{" else { return nil }
        var (start, end) = (tag.range.lowerBound, tag.range.upperBound)
        while start > 0, isBlank(bytes[start - 1]) { start -= 1 }
        guard startsLine(start) else { return nil }
        while end < bytes.count, isBlank(bytes[end]) || bytes[end] == UInt8(ascii: "\r") { end += 1 }
        if end == bytes.count { return start..<end }
        return startsLine(end + 1) ? start..<end + 1 : nil
    }

    private mutating func add(_ tag: Tag, partialIndentation: String) throws(MustacheError) {
        let name = MustacheNode.Name(tag.content, offset: tag.range.lowerBound)
        switch tag.sigil {
        case "!":
            break
        case "=":
            let delimiters = tag.content.split(whereSeparator: \.isWhitespace)
            guard delimiters.count == 2 else {
                throw error("expected two delimiters with a space between them, as in {{=<% %>=}}", at: name.offset)
            }
            (opener, closer) = (Array(delimiters[0].utf8), Array(delimiters[1].utf8))
        case ">":
            nodes.append(.partial(name, indentation: partialIndentation))
        case "#", "^":
            guard openSections.count < MustacheRenderer.maximumDepth else {
                throw error("sections nest more than \(MustacheRenderer.maximumDepth) deep", at: name.offset)
            }
            openSections.append((name, tag.sigil == "^", nodes))
            nodes = []
        case "/":
            guard let open = openSections.popLast() else {
                throw error("'\(name.text)' closes a section that was never opened", at: name.offset)
            }
            guard open.name.text == name.text else {
                throw error("expected the end of section '\(open.name.text)', found '\(name.text)'", at: name.offset)
            }
            nodes = open.siblings + [.section(open.name, inverted: open.inverted, body: nodes)]
        default:
            nodes.append(.variable(name, escaped: tag.sigil == nil))
        }
    }

    /// - Parameter continuesLine: whether a tag follows on the last line, which then needs indenting even if empty.
    private mutating func addText(_ range: Range<Int>, continuesLine: Bool) {
        var result = ""
        var copied = range.lowerBound
        if !indentation.isEmpty {
            for index in range.lowerBound..<range.upperBound + (continuesLine ? 1 : 0) where startsLine(index) {
                // An empty line stays empty, so that output has no trailing spaces.
                if bytes[index] == UInt8(ascii: "\n") { continue }
                result += text(copied..<index) + indentation
                copied = index
            }
        }
        result += text(copied..<range.upperBound)
        if !result.isEmpty { nodes.append(.text(result)) }
    }

    private func find(_ pattern: [UInt8], from start: Int) -> Int? {
        let (first, last) = (pattern[0], bytes.count - pattern.count)
        var index = start
        while index <= last {
            if bytes[index] == first {
                var matched = 1
                while matched < pattern.count, bytes[index + matched] == pattern[matched] { matched += 1 }
                if matched == pattern.count { return index }
            }
            index += 1
        }
        return nil
    }

    private func startsLine(_ index: Int) -> Bool { index == 0 || bytes[index - 1] == UInt8(ascii: "\n") }

    private func isBlank(_ byte: UInt8) -> Bool { byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t") }

    private func text(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

    private func error(_ message: String, at offset: Int) -> MustacheError {
        MustacheError(message, template: template, source: bytes, offset: offset)
    }
}
