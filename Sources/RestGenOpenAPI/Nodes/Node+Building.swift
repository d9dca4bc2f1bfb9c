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
    static func map(_ pairs: [(String, Node?)], at location: SourceLocation) -> Node {
        Node(.mapping(entries(of: pairs)), at: location)
    }

    static func entries(of pairs: [(String, Node?)]) -> [Entry] { entries(of: pairs, count: pairs.count) }

    private static func entries(of pairs: UnsafePointer<(String, Node?)>, count: Int) -> [Entry] {
        var (present, index) = ([Entry](), 0)
        while index < count {
            if let value = pairs[index].1 {
                present.append(Entry(key: pairs[index].0, location: value.location, value: value))
            }
            index += 1
        }
        return present
    }
}
