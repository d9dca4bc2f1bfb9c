/// Turns byte offsets into lines and columns, in linear time when they are asked for in rising order.
struct PositionCounter {
    private let path: String
    private let bytes: UnsafePointer<UInt8>
    private let count: Int
    private var offset = 0
    private var line = 1
    private var column = 1

    /// `bytes` must outlive the counter.
    init(path: String, bytes: UnsafePointer<UInt8>, count: Int) {
        (self.path, self.bytes, self.count) = (path, bytes, count)
    }

    mutating func location(at target: Int, length: Int = 1) -> SourceLocation {
        if target < offset { (offset, line, column) = (0, 1, 1) }
        var (offset, line, column) = (offset, line, column)
        let (bytes, count) = (bytes, count)
        let end = target < count ? target : count
        while offset < end {
            let byte = bytes[offset]
            offset &+= 1
            if byte > 0x0D {
                if byte & 0xC0 != 0x80 { column &+= 1 }
            } else if byte == 0x0A || (byte == 0x0D && (offset == count || bytes[offset] != 0x0A)) {
                (line, column) = (line + 1, 1)
            } else {
                column += 1
            }
        }
        (self.offset, self.line, self.column) = (offset, line, column)
        return SourceLocation(file: path, line: line, column: column, length: length)
    }
}
