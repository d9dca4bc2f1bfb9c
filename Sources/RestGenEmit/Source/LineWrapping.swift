/// Breaks long lines as a person would. Only the lines after the first carry their indentation.
enum LineWrapping {
    static let width: Int = 120

    /// `head(a, b)tail` on one line if it fits, else with an item on each line.
    static func list(_ head: String, _ items: [String], _ tail: String, indent: Int) -> String {
        let line = head + items.joined(separator: ", ") + tail
        guard indent + line.utf8.count > width, !items.isEmpty else { return line }
        let margin = "\n" + String(repeating: " ", count: indent)
        return head + items.map { margin + "    " + $0 }.joined(separator: ",") + margin + tail
    }

    /// `head.a().b()` on one line if it fits, else with a call on each line.
    static func chain(_ head: String, _ calls: [String], indent: Int) -> String {
        let line = head + calls.joined()
        guard indent + line.utf8.count > width else { return line }
        return ([head] + calls).joined(separator: "\n" + String(repeating: " ", count: indent + 4))
    }

    /// Splits a line of prose at spaces.
    static func prose(_ line: String, width: Int) -> [String] {
        guard line.utf8.count > width, line.first != " ", line.first != "|" else { return [line] }
        var lines = [""]
        for word in line.split(separator: " ") {
            let last = lines.count - 1
            if lines[last].isEmpty {
                lines[last] += word
            } else if lines[last].utf8.count + word.utf8.count < width {
                lines[last] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines
    }

    /// Drops the spaces that indented templates leave on empty lines.
    static func trimmingLineEnds(_ text: String) -> String {
        var text = text
        return text.withUTF8 { source in
            String(unsafeUninitializedCapacity: source.count) { buffer in
                guard let input = source.baseAddress, let output = buffer.baseAddress else { return 0 }
                var (position, length) = (0, 0)
                let count = source.count
                while position < count {
                    while input[position] == 0x0A, length > 0, output[length - 1] == 0x20 { length -= 1 }
                    output[length] = input[position]
                    length += 1
                    position += 1
                }
                return length
            }
        }
    }
}
