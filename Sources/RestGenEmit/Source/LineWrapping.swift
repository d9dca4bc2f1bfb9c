import RestGenSchema

/// Breaks long lines as a person would. Only the lines after the first carry their indentation.
enum LineWrapping {
    static let width: Int = 120

    /// `head(a, b)tail` on one line if it fits, else with an item on each line.
    static func list(_ head: String, _ items: [String], _ tail: String, indent: Int) -> String {
        let line = head + items.joined(separator: ", ") + tail
        guard indent + line.utf8.count > width, !items.isEmpty else { return line }
        let margin = "\n" + String(repeating: " ", count: indent)
        let inner = margin + "    "
        return head + inner + items.joined(separator: "," + inner) + margin + tail
    }

    /// `head.a().b()` on one line if it fits, else with a call on each line.
    static func chain(_ head: String, _ calls: [String], indent: Int) -> String {
        let line = head + calls.joined()
        guard indent + line.utf8.count > width else { return line }
        return ([head] + calls).joined(separator: "\n" + String(repeating: " ", count: indent + 4))
    }

    /// Splits a line of prose at spaces.
    static func prose(_ line: String, width: Int) -> [String] {
        guard line.utf8.count > width else { return [line] }
        return line.withBytes { bytes, count in
            // Indented text and the rows of tables keep their form.
            guard bytes[0] != 0x20, bytes[0] != 0x7C else { return [line] }
            var (lines, current, start) = ([String](), "", 0)
            while start < count {
                // Words that have single spaces between them are copied in one piece, as far as they fit.
                let room = current.isEmpty ? width : width - 1 - current.utf8.count
                var end = endOfWord(from: start, in: bytes, count: count)
                if end - start > room, !current.isEmpty {
                    lines.append(current)
                    current = ""
                    continue
                }
                while end + 1 < count, bytes[end + 1] != 0x20 {
                    let next = endOfWord(from: end + 1, in: bytes, count: count)
                    guard next - start <= room else { break }
                    end = next
                }
                if !current.isEmpty { current += " " }
                current += String(bytes, from: start, to: end)
                start = end
                while start < count, bytes[start] == 0x20 { start += 1 }
            }
            lines.append(current)
            return lines
        }
    }

    private static func endOfWord(from start: Int, in bytes: UnsafePointer<UInt8>, count: Int) -> Int {
        var end = start
        while end < count, bytes[end] != 0x20 { end &+= 1 }
        return end
    }

    /// Drops the spaces that indented templates leave on empty lines.
    static func trimmingLineEnds(_ text: String) -> String {
        text.withBytes { bytes, count in
            var (result, copied, position) = ("", 0, 1)
            result.reserveCapacity(count)
            while position < count {
                if bytes[position] == 0x0A, bytes[position &- 1] == 0x20 {
                    var end = position
                    while end > copied, bytes[end - 1] == 0x20 { end -= 1 }
                    result += String(bytes, from: copied, to: end)
                    copied = position
                }
                position &+= 1
            }
            result += String(bytes, from: copied, to: count)
            return result
        }
    }
}
