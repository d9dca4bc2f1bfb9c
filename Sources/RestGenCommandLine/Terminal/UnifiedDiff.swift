/// The differences between two versions of a file, in the format of `diff -u`.
struct UnifiedDiff {
    private typealias Line = ArraySlice<UInt8>

    private static let context: Int = 3
    /// The shortest diff takes quadratic time to find, so a longer stretch of changes is shown as replaced whole.
    private static let searchLimit: Int = 3000

    private let change: FileChange
    private var rows: [(mark: Character, line: Line)] = []

    init(_ change: FileChange) {
        self.change = change
        let (old, new) = (Self.lines(change.old ?? []), Self.lines(change.new ?? []))
        let head = zip(old, new).prefix(while: ==).count
        let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix(while: ==).count
        let (oldRange, newRange) = (head..<old.count - tail, head..<new.count - tail)

        var (removed, inserted) = (Set(oldRange), Set(newRange))
        if oldRange.count + newRange.count <= Self.searchLimit {
            (removed, inserted) = ([], [])
            let texts = { (lines: ArraySlice<Line>) in lines.map { String(decoding: $0, as: UTF8.self) } }
            for edit in texts(new[newRange]).difference(from: texts(old[oldRange])) {
                switch edit {
                case .remove(let offset, _, _): removed.insert(head + offset)
                case .insert(let offset, _, _): inserted.insert(head + offset)
                }
            }
        }
        var (oldIndex, newIndex) = (0, 0)
        while oldIndex < old.count || newIndex < new.count {
            if removed.contains(oldIndex) {
                rows.append(("-", old[oldIndex]))
                oldIndex += 1
            } else {
                let isNew = inserted.contains(newIndex)
                rows.append((isNew ? "+" : " ", new[newIndex]))
                newIndex += 1
                oldIndex += isNew ? 0 : 1
            }
        }
    }

    func text(for console: Console) -> String {
        let isColored = console.isColored
        var text = "--- \(change.old == nil ? "/dev/null" : change.path)\n"
        text += "+++ \(change.new == nil ? "/dev/null" : change.path)\n"
        var (oldLine, newLine, counted) = (0, 0, 0)
        for hunk in hunks {
            oldLine += rows[counted..<hunk.lowerBound].count { $0.mark != "+" }
            newLine += rows[counted..<hunk.lowerBound].count { $0.mark != "-" }
            counted = hunk.lowerBound
            let (oldCount, newCount) = (rows[hunk].count { $0.mark != "+" }, rows[hunk].count { $0.mark != "-" })
            text += "@@ -\(oldLine + min(oldCount, 1)),\(oldCount) +\(newLine + min(newCount, 1)),\(newCount) @@\n"
            for (mark, line) in rows[hunk] {
                let isEnded = line.last == UInt8(ascii: "\n")
                let row = String(mark) + String(decoding: line.dropLast(isEnded ? 1 : 0), as: UTF8.self)
                text += isColored && mark != " " ? console.paint(row, mark == "+" ? "32" : "31") : row
                text += isEnded ? "\n" : "\n\\ No newline at end of file\n"
            }
        }
        return text
    }

    private var hunks: [Range<Int>] {
        var hunks: [Range<Int>] = []
        for index in rows.indices where rows[index].mark != " " {
            var start = max(0, index - Self.context)
            if let last = hunks.last, last.upperBound >= start { start = hunks.removeLast().lowerBound }
            hunks.append(start..<min(rows.count, index + Self.context + 1))
        }
        return hunks
    }

    /// Each with its line break, so that a missing last one is a difference.
    private static func lines(_ bytes: [UInt8]) -> [Line] {
        bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            .map { bytes[$0.startIndex..<min($0.endIndex + 1, bytes.count)] }
            .filter { !$0.isEmpty }
    }
}
