import RestGenJSON

/// Builds nodes from JSON text. Numbers, Booleans and null become plain scalars, as they are in YAML.
struct JSONComposer {
    private var reader: JSONReader
    private var positions: PositionCounter
    private let reporter: Reporter

    static func compose(_ source: SourceText, reporter: Reporter) throws(Diagnostic) -> Node {
        try source.readingJSON { bytes in
            let reader = JSONReader(bytes)
            let positions = PositionCounter(path: source.path, bytes: reader.bytes, count: reader.count)
            var composer = JSONComposer(reader: reader, positions: positions, reporter: reporter)
            let root = try composer.node()
            try composer.reader.finish()
            return root
        }
    }

    private mutating func node() throws -> Node {
        let kind = try reader.peek()
        var location = positions.location(at: reader.offset)
        let text: String
        var isPlain = true
        switch kind {
        case .array:
            try open(at: location)
            return Node(try sequence(), at: location)
        case .object:
            try open(at: location)
            return Node(try mapping(), at: location)
        case .string: (text, isPlain) = (try reader.string(), false)
        case .number: text = reader.number(of: try reader.numberToken()).text
        case .bool: text = try reader.bool() ? "true" : "false"
        case .null:
            _ = try reader.skipNull()
            text = "null"
        }
        location.length = positions.location(at: reader.offset).column - location.column
        return Node(.scalar(text, isPlain: isPlain), at: location)
    }

    private mutating func open(at location: SourceLocation) throws {
        guard reader.depth < Limits.depth else { throw Diagnostic.tooDeep(at: location) }
        try reader.open()
    }

    private mutating func sequence() throws -> Node.Content {
        var items: [Node] = []
        while try reader.nextItem(isFirst: items.isEmpty) { items.append(try node()) }
        return .sequence(items)
    }

    private mutating func mapping() throws -> Node.Content {
        var builder = MappingBuilder()
        var isFirst = true
        while try reader.nextMember(isFirst: isFirst) {
            isFirst = false
            let token = try reader.key()
            var location = positions.location(at: token.start - 1)
            location.length = positions.location(at: token.end + 1).column - location.column
            let key = try reader.text(of: token)
            builder.add(Node.Entry(key: key, location: location, value: try node()), reporter: reporter)
        }
        return .mapping(builder.finish())
    }
}
