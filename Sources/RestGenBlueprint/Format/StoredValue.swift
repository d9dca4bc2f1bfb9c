import RestGenJSON

/// A part of a blueprint's text that knows its place, to name it in an error.
struct StoredValue {
    /// Nil for a member that is absent.
    let json: JSONValue?
    var place: String = ""

    subscript(key: String) -> StoredValue {
        StoredValue(json: json?[key], place: place.isEmpty ? key : place + "." + key)
    }

    var present: StoredValue? { json == nil ? nil : self }

    func expected(_ what: String) -> BlueprintError { .damaged("\(place) must be \(what)") }

    func value() throws -> JSONValue { try require(json, "present") }
    func text() throws -> String { try require(json?.string, "a string") }
    func number() throws -> JSONNumber { try require(json?.number, "a number") }
    func flag() throws -> Bool { try json != nil && require(json?.bool, "true or false") }

    func whole(in range: ClosedRange<Int> = 0...Int.max) throws -> Int {
        try require(
            json?.int.flatMap { range.contains($0) ? $0 : nil },
            "a whole number from \(range.lowerBound)" + (range.upperBound == .max ? "" : " to \(range.upperBound)"))
    }

    func word<Word: RawRepresentable<String>>() throws -> Word {
        try require(Word(rawValue: text()), "a known word, not \(json ?? .null)")
    }

    func items<Item>(_ read: (StoredValue) throws -> Item) throws -> [Item] {
        try require(json?.array, "a list").enumerated().map {
            try read(StoredValue(json: $1, place: "\(place)[\($0)]"))
        }
    }

    func pattern() throws -> TextPattern {
        let source = try text()
        do {
            return try TextPattern(source)
        } catch {
            throw expected("a pattern, but in '\(source)', \(error)")
        }
    }

    func path() throws -> JSONPath {
        if let key = json?.string { return JSONPath(key: key) }
        let steps: [JSONPath.Step] = try items {
            if let key = $0.json?.string { return .key(key) }
            return .index(try $0.whole(in: -JSONPath.indexLimit...JSONPath.indexLimit))
        }
        guard steps.count <= JSONPath.stepLimit else { throw expected("at most \(JSONPath.stepLimit) steps") }
        return JSONPath(steps: steps)
    }

    func template() throws -> PathTemplate {
        let texts = try items { try $0.text() }
        let template = PathTemplate(texts.enumerated().map { $0 % 2 == 0 ? .literal($1) : .placeholder($1) })
        guard texts.first?.utf8.first == UInt8(ascii: "/"), Set(template.placeholders).count == texts.count / 2 else {
            throw expected("a path that starts with '/' and repeats no placeholder")
        }
        return template
    }

    private func require<Value>(_ value: Value?, _ what: @autoclosure () -> String) throws -> Value {
        guard let value else { throw expected(what()) }
        return value
    }
}
