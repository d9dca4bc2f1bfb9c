import RestGenSchema

/// Gives one number to all nodes that are written alike.
final class Fingerprints {
    private var texts: [String: Int] = [:]
    private var collections: [[Int]: Int] = [:]
    /// Keeps each node, so that no other can take its identity.
    private var known: [ObjectIdentifier: (node: Node, number: Int)] = [:]

    func of(_ node: Node) -> Int {
        if let text = node.text { return of(text) * 2 + (node.plainText == nil || isWord(node) ? 0 : 1) }
        if let known = known[ObjectIdentifier(node)] { return known.number }
        var parts = [node.items == nil ? 0 : 1]
        if let items = node.items { parts += items.map { of($0) } }
        for entry in node.entries ?? [] {
            parts.append(of(entry.key))
            parts.append(of(entry.value))
            // One reference means different things in different files.
            if entry.key == "$ref" { parts.append(of(entry.location.file)) }
        }
        let fresh = -1 - collections.count
        let number = collections[parts] ?? fresh
        if number == fresh { collections[parts] = number }
        known[ObjectIdentifier(node)] = (node, number)
        return number
    }

    func of(_ text: String) -> Int {
        if let known = texts[text] { return known }
        let number = texts.count
        texts[text] = number
        return number
    }

    private func isWord(_ node: Node) -> Bool {
        guard let text = node.text, !text.isEmpty else { return false }
        return text.utf8[text.startIndex] > 0x39 && !node.isNull && node.bool == nil
    }
}
