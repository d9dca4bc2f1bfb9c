/// One untagged union at one place in the text.
struct UnionPlace: Hashable {
    let offset: Int
    let type: ObjectIdentifier
}

/// An enum's value at one place in the text.
struct EnumReading: Hashable {
    let offset: Int
    let isListed: Bool
}

/// The variant that fitted best at a place, if any did.
struct UnionChoice {
    var value: Any?
    var end: Int = 0
    var keysUsed: Int = 0
    var enums: [EnumReading] = []
    var respellings: Int = 0

    var unlisted: [Int] { enums.filter { !$0.isListed }.map(\.offset) }

    /// The one that reads the most keys, then has the fewest unlisted values, then comes first. An unlisted value rules a
    /// variant out only if another lists it, and decides nothing between variants that differ in nothing else.
    static func best(of fits: [UnionChoice]) -> UnionChoice {
        let listed = Set(fits.flatMap(\.enums).filter(\.isListed).map(\.offset))
        let rest = fits.filter { !$0.unlisted.contains(where: listed.contains) }
        func rank(_ fit: UnionChoice) -> (Int, Int) {
            (-fit.keysUsed, fit.unlisted.count)
        }
        guard let best = rest.min(by: { rank($0) < rank($1) }) else { return UnionChoice() }
        return best.unlisted.isEmpty || rest.count(where: { rank($0) == rank(best) }) == 1 ? best : UnionChoice()
    }
}

private final class VariantCoder<Union>: RESTCoder<Union>, @unchecked Sendable {
    private let variant: RESTVariants<Union>.Variant

    init(_ variant: RESTVariants<Union>.Variant) { self.variant = variant }

    override func read(from reader: inout WireReader) throws -> Union { try variant.read(&reader) }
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

    override func variant(named word: String) -> RESTCoder<Union>? {
        let variants = Union.restVariants.variants
        let variant =
            variants.first { $0.word == word }
            ?? variants.first { SecretNames.plain($0.word) == SecretNames.plain(word) }
        return variant.map { VariantCoder($0) }
    }

    private func variant(of value: Union) -> RESTVariants<Union>.Variant? {
        let index = value.restVariant.index
        return index < 0 ? nil : Union.restVariants.variants[index]
    }

    override var namedType: Any.Type? { Union.self }

    override var innerCoders: [any RecordSearch] { Union.restVariants.variants.map(\.coder) }

    override func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)] {
        reading(json).flatMap(variant(of:)).map { [($0.coder, json)] } ?? []
    }

    override func refreshed(_ value: Union, _ refresh: Refresh) -> Union {
        variant(of: value)?.refreshed(value.restVariant.value, refresh) ?? value
    }

    override var canMiss: Bool { true }

    override func tree(_ value: Union, over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        func lay<Value: RESTValue>(_ payload: Value) throws -> JSONValue {
            try Value.restCoder.tree(payload, over: wire, &writer)
        }
        guard reading(wire)?.restVariant.index == value.restVariant.index else { return try tree(value, &writer) }
        return try lay(value.restVariant.value)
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
        reader.respellings += choice.respellings
        if reader.isStrict { reader.enums += choice.enums }
        return value
    }

    private func choose(
        in table: RESTVariants<Union>, at place: UnionPlace, from reader: inout WireReader
    ) throws -> UnionChoice {
        let (start, wasStrict, keysBefore) = (reader.mark, reader.isStrict, reader.keysUsed)
        let (enumsBefore, respellingsBefore) = (reader.enums.count, reader.respellings)
        var fits: [UnionChoice] = []
        reader.choices[place] = UnionChoice()  // A union that is its own variant finds this, and does not loop.
        reader.isStrict = true
        defer { reader.isStrict = wasStrict }
        for variant in table.variants {
            do {
                let value = try variant.read(&reader)
                fits.append(
                    UnionChoice(
                        value: value, end: reader.json.offset, keysUsed: reader.keysUsed - keysBefore,
                        enums: Array(reader.enums[enumsBefore...]), respellings: reader.respellings - respellingsBefore)
                )
            } catch is Mismatch {}
            reader.rewind(to: start)
        }
        // A value is respelled only if it fits no variant as it stands.
        var best = UnionChoice.best(of: fits.filter { $0.respellings == 0 })
        if best.value == nil { best = UnionChoice.best(of: fits) }
        reader.choices[place] = best
        return best
    }
}
