// The plugin's tool is built without optimisation. There, each step of a generic algorithm over `utf8` or over
// characters looks up its types afresh, and costs a hundred times a step over a pointer.
extension String {
    /// A copy of `bytes[start..<end]`.
    package init(_ bytes: UnsafePointer<UInt8>, from start: Int, to end: Int) {
        self.init(decoding: UnsafeBufferPointer(start: bytes + start, count: end - start), as: UTF8.self)
    }

    /// Gives `body` the text's UTF-8 and its length.
    package func withBytes<Result>(_ body: (UnsafePointer<UInt8>, Int) -> Result) -> Result {
        var text = self
        return text.withUTF8 { buffer in
            let empty: StaticString = ""
            return body(buffer.baseAddress ?? empty.utf8Start, buffer.count)
        }
    }

    /// Whether any byte of the text's UTF-8 passes the test.
    package func hasByte(where test: (UInt8) -> Bool) -> Bool {
        withBytes { bytes, count in
            var index = 0
            while index < count, !test(bytes[index]) { index += 1 }
            return index < count
        }
    }
}
