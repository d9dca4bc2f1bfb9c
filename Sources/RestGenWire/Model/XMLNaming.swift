/// How a field, or a whole body, is written in XML. Whatever is unset follows from its key and the `XMLStyle`.
package struct XMLNaming: Equatable, Sendable {
    package var name: String?
    package var prefix: String?
    package var namespace: String?
    /// The name of each item of a wrapped list.
    package var item: String?
    package var isAttribute: Bool = false
    /// Whether the value is the text of the element that holds the field.
    package var isText: Bool = false
    /// Whether a list has one element around its items.
    package var isWrapped: Bool = false

    package init(name: String? = nil) { self.name = name }

    /// Whether XML allows `text` as a name without a prefix.
    package static func isName(_ text: String) -> Bool {
        guard let first = text.unicodeScalars.first, startsName(first) else { return false }
        return text.unicodeScalars.allSatisfy { scalar in
            switch scalar.value {
            case 0x2D, 0x2E, 0x30...0x39, 0xB7, 0x300...0x36F, 0x203F, 0x2040: true
            default: startsName(scalar)
            }
        }
    }

    private static func startsName(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0x41...0x5A, 0x5F, 0x61...0x7A, 0xC0...0xD6, 0xD8...0xF6, 0xF8...0x2FF, 0x370...0x37D, 0x37F...0x1FFF,
            0x200C, 0x200D, 0x2070...0x218F, 0x2C00...0x2FEF, 0x3001...0xD7FF, 0xF900...0xFDCF, 0xFDF0...0xFFFD,
            0x10000...0xEFFFF:
            true
        default: false
        }
    }
}
