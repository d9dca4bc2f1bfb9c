extension JSONReader {
    /// Passes over the next value. Its recursion is bounded by `Nesting.limit`, and its frames are small.
    package mutating func skipValue() throws {
        switch try peek() {
        case .string: _ = try stringToken()
        case .number: _ = try numberToken()
        case .bool: _ = try bool()
        case .null: try literal("null")
        case .array:
            try open()
            var isFirst = true
            while try nextItem(isFirst: isFirst) {
                isFirst = false
                try skipValue()
            }
        case .object:
            try open()
            var isFirst = true
            while try nextMember(isFirst: isFirst) {
                isFirst = false
                _ = try key()
                try skipValue()
            }
        }
    }

    /// Reads the next value whole. Of a repeated key the first counts, as in `JSONDecoder`.
    package mutating func value() throws -> JSONValue {
        switch try peek() {
        case .array: try array()
        case .object: try object()
        case let kind: try scalar(kind)
        }
    }

    /// Moves to the value at `path`. Gives false, and stops anywhere, if there is none.
    package mutating func seek(_ path: JSONPath) throws -> Bool {
        for step in path.steps {
            switch (step, try peek()) {
            case (.key(let wanted), .object):
                guard try seek(key: wanted) else { return false }
            case (.index(let index), .array):
                let starts = try itemOffsets()
                let position = index < 0 ? starts.count + index : index
                guard starts.indices.contains(position) else { return false }
                offset = starts[position]
                depth += 1
            default: return false
            }
        }
        return true
    }

    /// Passes over the array that `peek()` has just found, and gives where each item starts.
    package mutating func itemOffsets() throws -> [Int] {
        try open()
        var starts: [Int] = []
        while try nextItem(isFirst: starts.isEmpty) {
            starts.append(offset)
            try skipValue()
        }
        return starts
    }

    private mutating func seek(key wanted: String) throws -> Bool {
        try open()
        var isFirst = true
        while try nextMember(isFirst: isFirst) {
            isFirst = false
            let token = try key()
            if try text(of: token) == wanted { return true }
            try skipValue()
        }
        return false
    }

    private mutating func scalar(_ kind: JSONKind) throws -> JSONValue {
        if kind == .string { return .string(try string()) }
        if kind == .bool { return .bool(try bool()) }
        if try skipNull() { return .null }
        let token = try numberToken()
        return .number(number(of: token))
    }

    private mutating func array() throws -> JSONValue {
        try open()
        var items: [JSONValue] = []
        while try nextItem(isFirst: items.isEmpty) { items.append(try value()) }
        return .array(items)
    }

    private mutating func object() throws -> JSONValue {
        try open()
        var members = JSONObject()
        while try nextMember(isFirst: members.isEmpty) {
            let token = try key()
            members.addIfAbsent(try text(of: token), try value())
        }
        return .object(members)
    }
}

extension JSONValue {
    /// Reads one whole JSON text.
    package init(parsing bytes: UnsafeRawBufferPointer) throws {
        var reader = JSONReader(bytes)
        self = try reader.value()
        try reader.finish()
    }

    /// Reads one whole JSON text, or throws a `JSONSyntaxError`.
    public init(parsing text: String) throws {
        var text = text
        self = try text.withUTF8 { try JSONValue(parsing: UnsafeRawBufferPointer($0)) }
    }
}
