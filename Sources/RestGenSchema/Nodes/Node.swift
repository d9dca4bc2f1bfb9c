/// A value of a YAML or JSON document, with its place. Aliases and merge keys are already resolved.
///
/// It is a class so that every alias of an anchor shares one node.
package final class Node: Sendable {
    package struct Entry: Sendable {
        package var key: String
        package var isKeyPlain: Bool
        package var location: SourceLocation
        package var value: Node

        package init(key: String, isKeyPlain: Bool = false, location: SourceLocation, value: Node) {
            self.key = key
            self.isKeyPlain = isKeyPlain
            self.location = location
            self.value = value
        }

        /// The key as a scalar, for where it is a value too.
        var keyNode: Node { Node(.scalar(key, isPlain: isKeyPlain), at: location) }

        /// Takes a pointer, since unoptimised code copies each entry that it reads from an array.
        static func position(of key: String, in entries: UnsafePointer<Entry>, count: Int) -> Int? {
            var index = 0
            while index < count {
                if entries[index].key == key { return index }
                index += 1
            }
            return nil
        }
    }

    package enum Content: Sendable {
        /// Source text. Only a plain (unquoted) scalar can be null, a Boolean or a number.
        case scalar(String, isPlain: Bool)
        case sequence([Node])
        /// No key is repeated.
        case mapping([Entry])
        /// Stands for something whose fault has been reported, so that nothing more is said of it.
        case invalid
    }

    package let content: Content
    package let location: SourceLocation

    package init(_ content: Content, at location: SourceLocation) {
        self.content = content
        self.location = location
    }

    /// A scalar's text, even if it reads as null.
    package var text: String? {
        if case .scalar(let text, _) = content { text } else { nil }
    }

    /// A scalar's text if it is unquoted.
    package var plainText: String? {
        if case .scalar(let text, true) = content { text } else { nil }
    }

    package var items: [Node]? {
        if case .sequence(let items) = content { items } else { nil }
    }

    package var entries: [Entry]? {
        if case .mapping(let entries) = content { entries } else { nil }
    }

    package var isInvalid: Bool {
        if case .invalid = content { true } else { false }
    }

    package var isNull: Bool {
        guard let text = plainText, text.utf8.count <= 4 else { return false }
        return text.isEmpty || text == "null" || text == "~" || text == "Null" || text == "NULL"
    }

    /// YAML 1.2's Booleans only: `no` and `on` are text.
    package var bool: Bool? {
        guard let text = plainText else { return nil }
        if text == "true" || text == "True" || text == "TRUE" { return true }
        return text == "false" || text == "False" || text == "FALSE" ? false : nil
    }

    /// Searches a mapping's entries in order.
    package subscript(key: String) -> Node? {
        guard case .mapping(let entries) = content,
            let position = Entry.position(of: key, in: entries, count: entries.count)
        else { return nil }
        return entries[position].value
    }

    /// What to call this node after "found" in a message.
    var summary: String {
        switch content {
        case .scalar(let text, let isPlain): isNull ? "nothing" : isPlain ? text.quoted : "the string \(text.quoted)"
        case .sequence(let items): items.isEmpty ? "an empty list" : "a list"
        case .mapping(let entries): entries.isEmpty ? "an empty map" : "a map"
        case .invalid: "a faulty value"
        }
    }
}
