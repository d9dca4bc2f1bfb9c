/// An element of a parsed document. Names have their prefixes.
struct Element {
    let name: String
    let attributes: [String: String]
    var children: [Element] = []
    /// All the text that stands directly in it.
    var text: String = ""

    var isBlank: Bool { children.isEmpty && text.utf8.allSatisfy(\.isXMLSpace) }

    /// Rails' `nil`, or `xsi:nil` under any prefix.
    var isNil: Bool { attributes.contains { $0.key.localName == "nil" && ($0.value == "true" || $0.value == "1") } }
}

extension UInt8 {
    var isXMLSpace: Bool { self == 0x20 || self == 0x09 || self == 0x0A || self == 0x0D }
}

extension String {
    /// The name without its prefix.
    var localName: String {
        utf8.lastIndex(of: 0x3A).map { String(decoding: utf8[$0...].dropFirst(), as: UTF8.self) } ?? self
    }

    var trimmingXMLSpace: String {
        var bytes = utf8.drop(while: \.isXMLSpace)
        while bytes.last?.isXMLSpace == true { bytes.removeLast() }
        return String(decoding: bytes, as: UTF8.self)
    }
}
