import Foundation

/// Cuts the bytes of a stream into items, wherever its pieces end.
package struct ItemParser {
    package enum Framing: CaseIterable {
        /// Server-sent events, by the HTML standard.
        case events
        /// One JSON text a line.
        case lines
        /// JSON texts that may span lines, perhaps each after a record separator, as in RFC 7464.
        case texts

        /// Nil if the media type is not that of a stream.
        init?(contentType: String?) {
            let type = (contentType ?? "").prefix { $0 != ";" }.trimmingCharacters(in: .whitespaces).lowercased()
            switch type {
            case "text/event-stream": self = .events
            case _ where type.hasSuffix("json-seq") || type == "application/json" || type.hasSuffix("+json"):
                self = .texts
            case _ where type.contains("json") || ["", "text/plain", "application/octet-stream"].contains(type):
                self = .lines
            default: return nil
            }
        }
    }

    package struct Item: Equatable {
        /// Where its text is in `text`.
        package var range: Range<Int>
        /// The id that this event gives, if it has an `id` line.
        package var id: String?
        package var name: String?
        /// False for a block that only gives an id.
        package var hasData: Bool = true
    }

    package struct TooLong: Error {}

    /// The most bytes of one line or item.
    package static let limit: Int = 16 << 20

    package let framing: Framing
    /// The milliseconds that the server wants before a new connection.
    package private(set) var retry: Int?
    /// The texts of the items that `feed` last gave, followed by the start of the next.
    package private(set) var text: [UInt8] = []
    private var start: Int = 0
    /// The start of a line whose end has not come.
    private var line: [UInt8] = []
    private var (isAtStart, followsReturn): (Bool, Bool) = (true, false)
    private var event: Item = Item(range: 0..<0, hasData: false)
    private var (depth, isInString, isEscaped): (Int, Bool, Bool) = (0, false, false)

    package init(_ framing: Framing) { self.framing = framing }

    /// Adds the items that a piece completes. Those before a fault are added too.
    package mutating func feed(_ piece: Data, to items: inout [Item]) throws {
        text.removeFirst(start)
        start = 0
        try piece.withUnsafeBytes { bytes in
            var from = 0
            while from < bytes.count {
                let to = endOfLine(in: bytes, from: from)
                guard to - from <= Self.limit - line.count else { throw TooLong() }
                let part = UnsafeRawBufferPointer(rebasing: bytes[from..<to])
                from = to + 1
                guard to < bytes.count else {
                    line += part
                    return
                }
                let isSecondHalf = followsReturn && bytes[to] == 0x0A && part.isEmpty && line.isEmpty
                followsReturn = bytes[to] == 0x0D
                if isSecondHalf { continue }
                if line.isEmpty {
                    try take(part, endedBy: bytes[to], &items)
                } else {
                    let whole = line + part
                    line = []
                    try whole.withUnsafeBytes { try take($0, endedBy: bytes[to], &items) }
                }
            }
        }
    }

    /// Says that nothing more will come. False if the stream ends inside an item, which is then not added.
    package mutating func finish(isCertain: Bool, to items: inout [Item]) throws -> Bool {
        var last: [Item] = []
        let wasInLine = !line.isEmpty
        try feed(Data(wasInLine ? [0x0A] : []), to: &last)
        guard framing != .events else { return !event.hasData || text[start...].elementsEqual("[DONE]".utf8) }
        guard let item = last.first else { return start == text.count }
        // The last line needs no line break, but a number does not show whether it is whole.
        guard let json = try? JSONValue(json: Data(text[item.range])) else { return false }
        if case .number = json, !isCertain { return false }
        items.append(item)
        return true
    }

    private func endOfLine(in bytes: UnsafeRawBufferPointer, from: Int) -> Int {
        let other: UInt8 = framing == .events ? 0x0D : framing == .texts ? 0x1E : 0x0A
        var index = from
        while index < bytes.count, bytes[index] != 0x0A, bytes[index] != other { index &+= 1 }
        return index
    }

    private mutating func take(_ whole: UnsafeRawBufferPointer, endedBy end: UInt8, _ items: inout [Item]) throws {
        let line = isAtStart && whole.starts(with: [0xEF, 0xBB, 0xBF]) ? whole[3...] : whole[...]
        isAtStart = false
        if framing == .events { return try takeField(line, &items) }
        let isBlank = line.allSatisfy { $0 == 0x20 || $0 == 0x09 || $0 == 0x0D }
        guard !isBlank || text.count > start else { return }
        try append(line, after: text.count > start)
        if framing == .texts, end != 0x1E, !closesText(line) { return }
        // RFC 7464: a number that a separator follows at once may have lost digits. This makes it unreadable.
        if end == 0x1E, let last = line.last, last &- 0x30 < 10 { text.append(0x1E) }
        items.append(Item(range: start..<text.count))
        (start, depth, isInString, isEscaped) = (text.count, 0, false, false)
    }

    private mutating func takeField(_ line: Slice<UnsafeRawBufferPointer>, _ items: inout [Item]) throws {
        guard !line.isEmpty else {
            event.range = start..<text.count
            if event.hasData || event.id != nil { items.append(event) }
            (event, start) = (Item(range: 0..<0, hasData: false), text.count)
            return
        }
        let colon = line.firstIndex(of: 0x3A) ?? line.endIndex
        var value = line[colon...].dropFirst()
        if value.first == 0x20 { value.removeFirst() }
        // The name's bytes as one number. No field has more than five.
        let field =
            colon - line.startIndex > 5 || line.first == 0
            ? 0 : line[..<colon].reduce(0 as UInt64) { $0 << 8 | UInt64($1) }
        func string() -> String { String(decoding: UnsafeRawBufferPointer(rebasing: value), as: UTF8.self) }
        switch field {
        case 0x6461_7461:  // data
            try append(value, after: event.hasData)
            event.hasData = true
        case 0x6964 where !value.contains(0): event.id = string()  // id
        case 0x65_7665_6E74: event.name = value.isEmpty ? nil : string()  // event
        case 0x72_6574_7279 where !value.isEmpty && value.allSatisfy { $0 &- 0x30 < 10 }:  // retry
            retry = Int(string()) ?? .max
        default: break
        }
    }

    private mutating func append(_ line: Slice<UnsafeRawBufferPointer>, after other: Bool) throws {
        if other { text.append(0x0A) }
        guard line.count <= Self.limit - (text.count - start) else { throw TooLong() }
        text.append(contentsOf: UnsafeRawBufferPointer(rebasing: line))
    }

    /// Follows brackets and strings, so that a text of many lines is read once.
    private mutating func closesText(_ line: Slice<UnsafeRawBufferPointer>) -> Bool {
        for byte in line {
            if isInString {
                (isInString, isEscaped) = (isEscaped || byte != 0x22, !isEscaped && byte == 0x5C)
            } else if byte == 0x22 {
                isInString = true
            } else if byte | 0x20 == 0x7B || byte | 0x20 == 0x7D {
                depth += byte | 0x20 == 0x7B ? 1 : -1
            }
        }
        return depth <= 0 || isInString
    }
}
