import RestGenJSON

// Each of these reads one kind of value from a node. An absent node gives nil; a wrong one is reported and gives nil.
extension Reporter {
    func expected(_ what: String, found node: Node) {
        if !node.isInvalid { error("expected \(what), found \(node.summary)", at: node.location) }
    }

    /// Says that `form` lacks something, unless another of its faults may be the cause.
    func missing(_ message: String, in form: Form, at location: SourceLocation) {
        if !form.isFaulty { error(message, at: location) }
    }

    func text(_ node: Node?, _ what: String = "text") -> String? {
        guard let node else { return nil }
        if case .scalar(let text, let isPlain) = node.content, !(isPlain && text.isEmpty) { return text }
        let isBraced = node.entries?.count == 1 && node.entries?.first?.value.isNull == true
        expected(isBraced ? "\(what) (put text that starts with '{' in quotes)" : what, found: node)
        return nil
    }

    func name(_ node: Node?, _ what: String = "a name") -> String? {
        guard let node, let text = text(node, what) else { return nil }
        if text.isEmpty { expected(what, found: node) }
        return text.isEmpty ? nil : text
    }

    func bool(_ node: Node?) -> Bool? {
        guard let node else { return nil }
        if node.bool == nil { expected("true or false", found: node) }
        return node.bool
    }

    func number(_ node: Node?) -> JSONNumber? {
        guard let node else { return nil }
        if node.number == nil { expected("a number", found: node) }
        return node.number
    }

    func integer(_ node: Node?, in range: ClosedRange<Int>) -> Int? {
        guard let node else { return nil }
        if let value = node.number?.int, range.contains(value) { return value }
        let end = range.upperBound == .max ? "up" : "to \(range.upperBound)"
        expected("a whole number from \(range.lowerBound) \(end)", found: node)
        return nil
    }

    func choice<Choice: RawRepresentable<String> & CaseIterable>(_ node: Node?, _ noun: String) -> Choice? {
        guard let node else { return nil }
        if let choice = node.text.flatMap(Choice.init(rawValue:)) { return choice }
        let words = Choice.allCases.map(\.rawValue)
        if let text = text(node, words.alternatives) { unknown(noun, text, among: words, at: node.location) }
        return nil
    }

    func path(_ node: Node?) -> JSONPath? {
        guard let node else { return nil }
        let what = node.items == nil ? "a wire key or path" : "a wire path (put one that starts with '[' in quotes)"
        guard let text = text(node, what) else { return nil }
        do {
            return try JSONPath(parsing: text)
        } catch let fault {
            error("\(text.quoted) is not a wire path: \(fault.reason)", at: node.location)
            return nil
        }
    }

    /// A style that says only how the items of a list are joined.
    func listStyle(_ node: Node?) -> ListStyle? {
        guard let node, let word = text(node, "a list style") else { return nil }
        if let style = ListStyle(rawValue: word), style.isPlainList { return style }
        unknown("list style", word, among: ListStyle.allCases.filter(\.isPlainList).map(\.rawValue), at: node.location)
        return nil
    }

    func deprecation(_ node: Node?) -> Deprecation? {
        if let flag = node?.bool { return flag ? Deprecation() : nil }
        return text(node, "true, false or a message").map { Deprecation(message: $0) }
    }

    /// The entries of a map whose keys the user chooses.
    func entries(_ node: Node?, _ what: String) -> [Node.Entry] {
        guard let node, !node.isNull else { return [] }
        if node.entries == nil { expected("a map of \(what)", found: node) }
        return node.entries ?? []
    }

    /// The names in a list, or a lone name, without those that are repeated.
    func names(_ node: Node?, _ what: String) -> [(name: String, node: Node)] {
        guard let node else { return [] }
        var seen: Set<String> = []
        return (node.items ?? [node]).compactMap { item in
            guard let name = text(item, what) else { return nil }
            if seen.insert(name).inserted { return (name, item) }
            error("\(name.quoted) is listed twice", at: item.location)
            return nil
        }
    }

    /// A header's name, which must be an HTTP token.
    func headerName(_ node: Node?) -> String? {
        guard let node, let name = name(node, "a header's name") else { return nil }
        if Route.Header.isName(name) { return name }
        error("\(name.quoted) cannot be a header's name; use ASCII letters, digits and '-'", at: node.location)
        return nil
    }

    func cookieName(_ node: Node) -> String? {
        guard let name = name(node, "a cookie's name") else { return nil }
        if Parameter.isCookieName(name) { return name }
        error("\(name.quoted) cannot be a cookie's name; use ASCII without spaces, ';', ',' or '='", at: node.location)
        return nil
    }

    func headerValue(_ node: Node?) -> String? {
        guard let node, let value = text(node, "a header's value") else { return nil }
        if !value.unicodeScalars.contains(where: { $0.isControl && $0 != "\t" }) { return value }
        error("a header's value cannot hold a line break or another control character", at: node.location)
        return nil
    }

    /// A name that goes into generated code as it is, and so must be nothing but a name.
    func dottedName(_ node: Node?, _ what: String) -> String? {
        guard let node, let text = text(node, what) else { return nil }
        let parts = text.utf8.split(separator: 0x2E, omittingEmptySubsequences: false)
        let isPlain = parts.allSatisfy { part in
            part.first?.isDigit == false && part.allSatisfy { $0.isLetterOrDigit || $0 == 0x5F }
                && !Self.keywords.contains(String(decoding: part, as: UTF8.self))
        }
        if isPlain { return text }
        error("\(text.quoted) is not \(what): write ASCII identifiers joined by dots", at: node.location)
        return nil
    }

    private static let keywords: Set<String> = Set(
        """
        _ Any Self as associatedtype break case catch class continue default defer do else enum extension fallthrough \
        false fileprivate for func guard if import in init inout internal is let nil operator precedencegroup private \
        protocol public repeat rethrows return self static struct subscript super switch throw throws true try \
        typealias var where while deinit
        """.split(separator: " " as Character).map { String($0) })
}
