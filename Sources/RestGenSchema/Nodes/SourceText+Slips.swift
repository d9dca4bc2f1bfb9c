import RestGenJSON

// A parser says what it expected. These say what the file has instead, for the slips that people commonly make.
extension SourceText {
    package func readingJSON<Value>(_ read: (UnsafeRawBufferPointer) throws -> Value) throws(Diagnostic) -> Value {
        do {
            return try bytes.withUnsafeBytes(read)
        } catch let error as JSONSyntaxError {
            let hint = hintForWholeFile ?? hintForJSON(at: min(error.offset, bytes.count))
            let message = "invalid JSON: \(error.reason)" + (hint.map { "; " + $0 } ?? "")
            throw Diagnostic(.error, message, at: location(at: error.offset))
        } catch {
            throw error as? Diagnostic ?? Diagnostic(.error, "\(error)", at: SourceLocation(file: path))
        }
    }

    /// Why the file cannot be read, if that is so whatever its format.
    var hintForWholeFile: String? {
        guard let start = bytes.firstIndex(where: { $0 > 0x20 }) else { return "the file is empty" }
        let head = String(decoding: bytes[start...].prefix(9), as: UTF8.self).lowercased()
        if head.hasPrefix("<!doctype") || head.hasPrefix("<html") { return "this is a web page; download the raw file" }
        let marker = Array("<<<<<<< ".utf8)
        return lineStarts().contains { bytes[$0...].starts(with: marker) } ? "resolve the merge conflict" : nil
    }

    /// The character at `offset`, if it is a control character other than white space.
    func hintForControl(at offset: Int) -> String? {
        guard offset < bytes.count, let scalar = scalar(at: offset), scalar.isControl, !scalar.properties.isWhitespace
        else { return nil }
        // UTF-32, and UTF-16 without its mark, have a zero in their first character.
        if scalar.value == 0, offset < 2 { return "the file holds a zero byte; save it as UTF-8" }
        return "remove the control character \(String(scalar).quoted)"
    }

    private func hintForJSON(at offset: Int) -> String? {
        guard let found = scalar(at: offset) else { return nil }
        let rest: ArraySlice<UInt8> = bytes[offset...]
        let before: UInt8 = bytes[..<offset].last { $0 > 0x20 } ?? 0
        func starts(_ words: String...) -> Bool { words.contains { rest.starts(with: $0.utf8) } }

        if starts("```") { return "remove the Markdown fences" }
        if starts("//", "/*", "#") { return "JSON has no comments" }
        if starts("]", "}"), before == UInt8(ascii: ",") { return "remove the comma before this bracket" }
        if starts("'", "\u{2018}", "\u{201C}", "\u{201D}") { return "JSON takes straight double quotes" }
        if starts("NaN", "Infinity") { return "JSON has no NaN or Infinity; write null" }
        if starts("True", "TRUE", "False", "FALSE", "None", "Null", "NULL") { return "write true, false or null" }
        if starts("{"), before == UInt8(ascii: "}") { return "put commas between records, and '[' and ']' around them" }
        if found.isFalseSpace { return "\(String(found).quoted) is not a plain space" }
        return hintForControl(at: offset)
    }

    private func scalar(at offset: Int) -> Unicode.Scalar? {
        String(decoding: bytes[offset...].prefix(4), as: UTF8.self).unicodeScalars.first
    }
}

extension SourceText {
    static let hiddenTab: String = "\u{10FFFD}"

    /// The bytes, with `hiddenTab` for a tab that follows the indentation of a block scalar's first line.
    var hidingLeadingTabs: [UInt8] {
        var followsHeader = false
        let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map { line -> [UInt8] in
            let rest = line.drop { $0 == 0x20 }
            if rest.allSatisfy({ $0 == 0x0D }) { return Array(line) }
            defer { followsHeader = [0x7C, 0x3E].contains(line.last { !" \r+-".utf8.contains($0) }) }
            guard followsHeader, rest.first == 0x09, rest.count < line.count else { return Array(line) }
            return line.dropLast(rest.count) + Array(Self.hiddenTab.utf8) + rest.dropFirst()
        }
        return Array(lines.joined(separator: [0x0A]))
    }
}
