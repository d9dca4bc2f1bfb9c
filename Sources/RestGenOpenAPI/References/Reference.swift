import RestGenJSON

/// The text of a `$ref`, taken apart and unescaped.
struct Reference {
    /// Empty for the file that the reference is in.
    let file: String
    let steps: [String]
    /// A fragment that is a name and not a pointer.
    let anchor: String?

    init(_ text: String) {
        let bytes = Array(text.utf8)
        let hash = bytes.firstIndex(of: UInt8(ascii: "#")) ?? bytes.count
        file = PercentEncoding.decoded(bytes[..<hash])
        let fragment = Array(PercentEncoding.decoded(bytes[min(hash + 1, bytes.count)...]).utf8)
        let isPointer = fragment.isEmpty || fragment[0] == UInt8(ascii: "/")
        anchor = isPointer ? nil : String(decoding: fragment, as: UTF8.self)
        let parts = fragment.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
        steps = isPointer && fragment.count > 1 ? parts.dropFirst().map(Self.unescaped) : []
    }

    var isRemote: Bool {
        let head = file.utf8.prefix { $0 != UInt8(ascii: "/") }
        return head.contains(UInt8(ascii: ":")) || file.hasPrefix("//")
    }

    /// The name that the reference gives to a schema, unless it points into the middle of another.
    var name: String? {
        if let anchor { return anchor }
        guard let last = steps.last else {
            return file.split(separator: "/").last?.split(separator: ".").first.map(String.init)
        }
        return steps.count == 1 || ["schemas", "definitions", "$defs"].contains(steps[steps.count - 2]) ? last : nil
    }

    private static func unescaped(_ step: ArraySlice<UInt8>) -> String {
        var result: [UInt8] = []
        var followsTilde = false
        for byte in step {
            if followsTilde, byte == UInt8(ascii: "1") {
                result[result.count - 1] = UInt8(ascii: "/")
            } else if !followsTilde || byte != UInt8(ascii: "0") {
                result.append(byte)
            }
            followsTilde = byte == UInt8(ascii: "~")
        }
        return String(decoding: result, as: UTF8.self)
    }
}
