import Foundation

/// Rewrites a document so that `XMLParser` sees only elements, text and blank comments, on the lines where they were.
///
/// That parser cannot be told to expand no entities, a declared encoding could hide a DOCTYPE from this check, and on
/// Linux a processing instruction without data crashes it.
enum PlainMarkup {
    /// The parser's time grows with the square of an element's attributes.
    private static let attributeLimit: Int = 1024
    private static let sections: [(start: String, end: String)] = [("<?", "?>"), ("<!--", "-->"), ("<![CDATA[", "]]>")]

    static func of(_ document: Data) throws -> Data {
        guard String(data: document, encoding: .utf8) != nil else { throw XMLFault("the XML is not UTF-8") }
        var rest = [UInt8](document).dropFirst(document.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
        guard rest.first(where: { !$0.isXMLSpace }) == 0x3C else { throw XMLFault("the body is not XML") }
        var plain = Array(#"<?xml version="1.0"?>"#.utf8)
        while let mark = rest.indices.dropLast().first(where: {
            rest[$0] == 0x3C && (rest[$0 + 1] == 0x21 || rest[$0 + 1] == 0x3F)
        }) {
            plain += rest[..<mark]
            rest = rest[mark...]
            if rest.starts(with: "<!DOCTYPE".utf8) { throw XMLFault("the XML has a DOCTYPE, which is not read") }
            guard let (start, end) = sections.first(where: { rest.starts(with: $0.start.utf8) }),
                let close = rest.dropFirst(start.utf8.count).firstRange(of: end.utf8)
            else { throw XMLFault(malformedAt: plain.count { $0 == 0x0A } + 1) }
            let content = rest[(mark + start.utf8.count)..<close.lowerBound]
            plain += "<!-- ".utf8
            if end != "]]>" { plain += content.filter { $0 == 0x0A } }
            plain += "-->".utf8
            for byte in content where end == "]]>" {
                if [0x26, 0x3C, 0x3E].contains(byte) { plain += "&#\(byte);".utf8 } else { plain.append(byte) }
            }
            // Without this, `]]` at the end of the section and a `>` after it would be an error.
            plain += "<!-- -->".utf8
            rest = rest[close.upperBound...]
        }
        plain += rest
        try limitAttributes(in: plain)
        return Data(plain)
    }

    private static func limitAttributes(in markup: [UInt8]) throws {
        var (line, count, isInTag, quote) = (1, 0, false, UInt8?.none)
        for byte in markup {
            switch byte {
            case 0x0A: line += 1
            case 0x3C: (count, isInTag, quote) = (0, true, nil)
            case quote: quote = nil
            case _ where !isInTag || quote != nil: break
            case 0x22, 0x27: (count, quote) = (count + 1, byte)
            case 0x3E: isInTag = false
            default: break
            }
            guard count <= attributeLimit else {
                throw XMLFault("an element has more than \(attributeLimit) attributes at line \(line)")
            }
        }
    }
}
