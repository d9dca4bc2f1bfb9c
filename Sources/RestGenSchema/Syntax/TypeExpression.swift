/// The text of a type, such as `list<map<Book>>?`, taken apart.
struct TypeExpression {
    enum Fault: Error {
        case tooDeep
        case malformed(String)
    }

    /// Outermost first.
    private(set) var containers: [TransformChain.Lift] = []
    let name: String
    /// The bytes before `name`, which are all ASCII.
    let nameOffset: Int

    init(_ text: String) throws(Fault) {
        let bytes = Array(text.utf8)
        var (start, end) = (0, bytes.count)
        var depth = 0
        while true {
            while start < end, bytes[start] == 0x20 { start += 1 }
            while start < end, bytes[end - 1] == 0x20 { end -= 1 }
            guard start < end else { throw .malformed("a name is missing") }
            if bytes[end - 1] == 0x3F {
                guard containers.last != .optional else { throw .malformed("one '?' is enough") }
                containers.append(.optional)
                end -= 1
                continue
            }
            guard let (container, opener) = Self.opener(bytes[start..<end]) else { break }
            depth += 1
            guard depth <= Limits.depth else { throw .tooDeep }
            guard end - start > opener, bytes[end - 1] == (opener == 1 ? 0x5D : 0x3E) else {
                throw .malformed(opener == 1 ? "a '[' has no ']'" : "a '<' has no '>'")
            }
            containers.append(container)
            start += opener
            end -= 1
        }
        name = String(decoding: bytes[start..<end], as: UTF8.self)
        nameOffset = start
    }

    private static func opener(_ bytes: ArraySlice<UInt8>) -> (TransformChain.Lift, length: Int)? {
        if bytes.first == 0x5B { return (.list, 1) }
        let head = String(decoding: bytes.prefix(5), as: UTF8.self).lowercased()
        return head == "list<" ? (.list, 5) : head.hasPrefix("map<") ? (.map, 4) : nil
    }
}
