import RestGenSchema

extension Node {
    /// A string, whatever it looks like.
    static func text(_ text: String, at location: SourceLocation) -> Node {
        Node(.scalar(text, isPlain: false), at: location)
    }

    /// An unquoted scalar, which can be a Boolean, a number or null.
    static func plain(_ text: String, at location: SourceLocation) -> Node {
        Node(.scalar(text, isPlain: true), at: location)
    }

    static func list(_ items: [Node], at location: SourceLocation) -> Node {
        Node(.sequence(items), at: location)
    }

    /// Leaves out the entries that are nil. Each key takes the place of its value.
    static func map(_ entries: [(String, Node?)], at location: SourceLocation) -> Node {
        var present: [Entry] = []
        for (key, value) in entries {
            if let value { present.append(Entry(key: key, location: value.location, value: value)) }
        }
        return Node(.mapping(present), at: location)
    }
}
