import Foundation
import RestGenJSON

#if canImport(FoundationXML)
    import FoundationXML
#endif

/// Parses a UTF-8 document into elements.
final class TreeBuilder: NSObject, XMLParserDelegate {
    private var open: [Element] = []
    private var root: Element?
    private var fault: XMLFault?

    static func root(of document: Data) throws -> Element {
        // From a stream it reads in pieces. Given all at once, libxml2 refuses more than 10 MB.
        let parser = XMLParser(stream: InputStream(data: try PlainMarkup.of(document)))
        let builder = TreeBuilder()
        parser.delegate = builder
        let isWhole = parser.parse()
        if let fault = builder.fault { throw fault }
        guard isWhole, let root = builder.root else {
            throw XMLFault(malformedAt: parser.lineNumber)
        }
        return root
    }

    func parser(
        _ parser: XMLParser, didStartElement name: String, namespaceURI: String?, qualifiedName: String?,
        attributes: [String: String]
    ) {
        // The innermost element of a value at JSON's limit is a scalar's.
        guard open.count <= Nesting.limit else {
            fault = XMLFault("elements are nested more than \(Nesting.limit) deep at line \(parser.lineNumber)")
            return parser.abortParsing()
        }
        open.append(Element(name: name, attributes: attributes))
    }

    func parser(_ parser: XMLParser, didEndElement name: String, namespaceURI: String?, qualifiedName: String?) {
        guard let element = open.popLast() else { return }
        if open.isEmpty { root = element } else { open[open.count - 1].children.append(element) }
    }

    func parser(_ parser: XMLParser, foundCharacters text: String) {
        if !open.isEmpty { open[open.count - 1].text += text }
    }
}
