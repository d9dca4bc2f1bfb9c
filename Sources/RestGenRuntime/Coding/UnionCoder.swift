/// One untagged union at one place in the text.
struct UnionPlace: Hashable {
    let offset: Int
    let type: ObjectIdentifier
}

/// The variant that fitted best at a place, if any did.
struct UnionChoice {
    var value: Any?
    var end: Int = 0
    var keysUsed: Int = -1
}

final class UnionCoder<Union: RESTUnion>: RESTCoder<Union>, @unchecked Sendable {
    override func read(from reader: inout WireReader) throws -> Union {
        guard reader.unionDepth < reader.allowance else { throw Nesting.TooDeep() }
        reader.unionDepth += 1
        defer {
            reader.unionDepth -= 1
            if reader.unionDepth == 0, !reader.choices.isEmpty { reader.choices = [:] }
        }
        let table = Union.restVariants
        // Only an object can carry a tag, so a scalar variant of a tagged union is chosen by its fit.
        if let tag = table.tag, try reader.json.peek() == .object {
            if let variant = try variant(named: tag, in: table, reader.json) {
                reader.keysUsed += 1
                return try variant.read(&reader)
            }
        } else if let value = try bestFit(in: table, from: &reader) {
            return value
        }
        guard !reader.isStrict else { throw reader.mismatch(expected: "a variant of \(Union.self)") }
        return table.unknown(try reader.json.value())
    }

    override func write(_ value: Union, to writer: inout WireWriter) throws {
        func write<Value: RESTValue>(_ payload: Value) throws { try Value.restCoder.write(payload, to: &writer) }
        let (table, variant) = (Union.restVariants, value.restVariant)
        let start = writer.json.count
        try write(variant.value)
        guard let tag = table.tag, table.variants.indices.contains(variant.index),
            writer.json.bytes[start] == UInt8(ascii: "{"), let members = try writer.takeValue(from: start).object
        else { return }
        let word = table.variants[variant.index].word
        // A variant that declares the tag as a number or a boolean has already spelled it in its own type.
        var tagged: JSONObject = [tag: members[tag].flatMap { $0.description == word ? $0 : nil } ?? .string(word)]
        for (key, member) in members { tagged.addIfAbsent(key, member) }
        writer.json.value(.object(tagged))
    }

    private func variant(
        named tag: String, in table: RESTVariants<Union>, _ json: JSONReader
    ) throws -> RESTVariants<Union>.Variant? {
        var json = json
        guard try json.seek(JSONPath(key: tag)) else { return nil }
        let found = try json.value()
        let word = found.string ?? found.description
        return table.variants.first { $0.word == word }
    }

    private func bestFit(in table: RESTVariants<Union>, from reader: inout WireReader) throws -> Union? {
        let place = UnionPlace(offset: reader.valueStart(), type: ObjectIdentifier(Union.self))
        let choice = try reader.choices[place] ?? choose(in: table, at: place, from: &reader)
        guard let value = choice.value as? Union else { return nil }
        reader.json.offset = choice.end
        reader.keysUsed += choice.keysUsed
        return value
    }

    private func choose(
        in table: RESTVariants<Union>, at place: UnionPlace, from reader: inout WireReader
    ) throws -> UnionChoice {
        let (start, wasStrict, keysBefore) = (reader.mark, reader.isStrict, reader.keysUsed)
        var best = UnionChoice()
        reader.choices[place] = best  // A union that is its own variant finds this, and does not loop.
        reader.isStrict = true
        defer { reader.isStrict = wasStrict }
        for variant in table.variants {
            do {
                let value = try variant.read(&reader)
                if reader.keysUsed - keysBefore > best.keysUsed {
                    best = UnionChoice(value: value, end: reader.json.offset, keysUsed: reader.keysUsed - keysBefore)
                }
            } catch is Mismatch {}
            reader.rewind(to: start)
        }
        reader.choices[place] = best
        return best
    }
}
