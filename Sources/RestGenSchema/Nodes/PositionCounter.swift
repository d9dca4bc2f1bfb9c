/// Turns byte offsets into lines and columns, in linear time when they are asked for in rising order.
struct PositionCounter {
    private let source: SourceText
    private var offset = 0
    private var line = 1
    private var column = 1

    init(_ source: SourceText) { self.source = source }

    mutating func location(at target: Int, length: Int = 1) -> SourceLocation {
        if target < offset { self = PositionCounter(source) }
        var (offset, line, column) = (offset, line, column)
        source.bytes.withUnsafeBufferPointer { buffer in
            guard let base = buffer.baseAddress else { return }
            let count = buffer.count
            let end = min(target, count)
            while offset < end {
                let byte = base[offset]
                offset += 1
                if byte == 0x0A || (byte == 0x0D && (offset == count || base[offset] != 0x0A)) {
                    line += 1
                    column = 1
                } else if byte & 0xC0 != 0x80 {
                    column += 1
                }
            }
        }
        (self.offset, self.line, self.column) = (offset, line, column)
        return SourceLocation(file: source.path, line: line, column: column, length: length)
    }
}
