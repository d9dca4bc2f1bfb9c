import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// One walk over a shape. Once a value is deep or large, it adds only what is required.
final class ValueBuilder {
    private static let comfortableSize: Int = 150
    private static let sizeLimit: Int = 200_000
    private static let depthLimit: Int = 48

    private let synthesizer: Synthesizer
    /// The first thing that could not be made as the blueprint demands.
    private(set) var fault: String?
    private var size: Int = 0
    private var depth: Int = 0
    /// The objects and unions being made, outermost first.
    private var open: [Int] = []
    private var objectDepth: Int = 0

    init(_ synthesizer: Synthesizer) { self.synthesizer = synthesizer }

    /// - Parameter isNeeded: Whether an optional must be set.
    func value(for field: Blueprint.Field, in object: String, salt: Int, isNeeded: Bool = false) -> JSONValue {
        let isKey = synthesizer.keys[object] == field.name
        var slot = Slot(
            owner: object, name: field.name, seed: isKey ? 0 : synthesizer.seed, salt: salt,
            constraints: field.constraints)
        if isKey { slot.constraints.isUnique = true }
        let isCounted = isKey && [.scalar(.int), .scalar(.int64)].contains(field.shape.core)
        let example = isCounted ? nil : field.example
        if let example, salt == 1 || !slot.constraints.isUnique { return example }
        let earlier = fault
        let shape = isNeeded ? field.shape.unwrapped : field.shape
        var made = value(of: shape, slot)
        if made == example {
            // The example took the place of salt 1, whose own value is so free.
            slot.salt = 1
            made = value(of: shape, slot)
        }
        guard earlier == nil, fault != nil, !slot.constraints.isUnique, let fallback = field.defaultValue else {
            return made
        }
        fault = nil
        return fallback
    }

    func value(of shape: Shape, _ slot: Slot) -> JSONValue {
        size += 1
        depth += 1
        defer { depth -= 1 }
        guard size < Self.sizeLimit, depth < Self.depthLimit, synthesizer.height(of: shape) < .max else {
            return fail(slot, "its smallest value is too large")
        }
        switch shape {
        case .scalar(let scalar):
            // Long texts count for more, or a long list of them would fill the memory.
            size += min(slot.constraints.minLength ?? 0, Slot.lengthLimit) / 4
            return value(of: scalar, slot) ?? fail(slot, "no value was found within its constraints", or: "")
        case .optional(let wrapped): return optional(wrapped, slot)
        case .list(let item): return .array(items(of: item, slot))
        case .map(let item):
            let nouns = Vocabulary.nouns
            let members = items(of: item, slot).enumerated().map { ($0 < nouns.count ? nouns[$0] : "key\($0)", $1) }
            return .object(JSONObject(members))
        case .coded(.table(let pairs), let inner):
            let fitting = pairs.filter { pair in
                guard let plain = inner.plain(pair.value), pairs.first(where: { $0.value == pair.value }) == pair else {
                    return false
                }
                return slot.bounds(plain)
                    && plain.string.flatMap { text in slot.constraints.pattern.map { $0.matches(text) == true } }
                        != false
            }
            return pick(fitting.map(\.wire), slot)
        case .coded(let codec, let inner):
            return codec.write(value(of: inner, slot)) ?? fail(slot, "its transformer cannot write it")
        case .named(let index): return value(ofType: index, slot)
        }
    }

    private func value(ofType index: Int, _ slot: Slot) -> JSONValue {
        switch synthesizer.blueprint.types[index] {
        case .enumeration(let values, _):
            return pick(values, slot)
        case .object(let object):
            open.append(index)
            objectDepth += 1
            defer { (open, objectDepth) = (open.dropLast(), objectDepth - 1) }
            // Two fields of one type should not hold the same value.
            var dice = slot.dice
            let salt =
                objectDepth == 1 && slot.owner.isEmpty || slot.constraints.isUnique ? slot.salt : 1 + dice.below(500)
            return RecordLayout(object).record { field, isNeeded in
                value(for: field, in: object.name, salt: salt, isNeeded: isNeeded)
            }
        case .union(let variants, let tag):
            let isRepeated = open.contains(index)
            open.append(index)
            defer { open.removeLast() }
            let lowest = variants.map { synthesizer.height(of: $0.shape) }.min()
            var choices = isRepeated ? [] : variants.filter { isAffordable($0.shape) }
            if choices.isEmpty { choices = variants.filter { synthesizer.height(of: $0.shape) == lowest } }
            var dice = slot.dice
            guard !choices.isEmpty else { return fail(slot, "it has no variant") }
            let variant = choices[dice.below(choices.count)]
            var made = value(of: variant.shape, slot)
            if let tag, made.object != nil { made.set(.string(variant.name), at: JSONPath(key: tag)) }
            return made
        }
    }

    private func value(of scalar: ScalarType, _ slot: Slot) -> JSONValue? {
        var dice = slot.dice
        switch scalar {
        case .string: return slot.text(fitting: slot.plausibleText).map(JSONValue.string)
        case .url:
            return slot.text(fitting: slot.address).flatMap {
                URL(string: $0) == nil ? nil : .string($0)
            }
        case .uuid:
            return slot.text(fitting: slot.uuid).flatMap {
                UUID(uuidString: $0) == nil ? nil : .string($0)
            }
        case .bool: return pick([true, false], slot)
        case .int, .int64: return slot.integer.map(JSONValue.number)
        case .double: return slot.fraction.map(JSONValue.number)
        case .decimal: return slot.fraction.flatMap { $0.decimal == nil ? nil : .number($0) }
        case .datetime: return slot.instant.map { .string($0.description) }
        case .date: return slot.instant.map { .string($0.day.description) }
        case .data, .file:
            return .string(Data("\(dice.pick(Vocabulary.nouns)) \(slot.salt)".utf8).base64EncodedString())
        case .json: return .object([dice.pick(Vocabulary.nouns): .whole(slot.salt)])
        }
    }

    private func optional(_ wrapped: Shape, _ slot: Slot) -> JSONValue {
        var dice = Dice(seed: slot.seed, slot.name + "?", salt: slot.salt)
        let isUnset = slot.salt > 1 && !slot.constraints.isUnique && dice.below(5) == 0
        guard !isUnset, !slot.mentions("deleted"), isAffordable(wrapped) else { return .null }
        let earlier = fault
        let made = value(of: wrapped, slot)
        defer { fault = earlier }
        return earlier == nil && fault != nil ? .null : made
    }

    private func items(of item: Shape, _ slot: Slot) -> [JSONValue] {
        var dice = slot.dice
        let wanted = isAffordable(item) ? 1 + dice.below(depth > 4 ? 1 : 3) : 0
        let count = min(max(wanted, slot.constraints.minLength ?? 0), slot.constraints.maxLength ?? .max)
        guard count <= Slot.lengthLimit else { return [fail(slot, "its smallest value is too large")] }
        var items: [JSONValue] = []
        for index in 0..<count where size < Self.sizeLimit {
            let made = value(of: item.unwrapped, slot.item(index))
            if items.count < slot.constraints.minLength ?? 0 || !items.contains(made) { items.append(made) }
        }
        if size >= Self.sizeLimit, items.count < slot.constraints.minLength ?? 0 {
            return [fail(slot, "its smallest value is too large")]
        }
        return items
    }

    /// Whether there is room for a value that could be left out.
    private func isAffordable(_ shape: Shape) -> Bool {
        switch shape {
        case .scalar: return objectDepth <= 1 || size < Self.comfortableSize
        case .list(let inner), .map(let inner), .optional(let inner), .coded(_, let inner):
            return depth < 16 && isAffordable(inner)
        case .named(let index):
            if case .enumeration = synthesizer.blueprint.types[index] { return true }
            return size < Self.comfortableSize && objectDepth < 3 && depth < 16 && !open.contains(index)
                && synthesizer.heights[index] < 8
        }
    }

    private func pick(_ values: [JSONValue], _ slot: Slot) -> JSONValue {
        guard !values.isEmpty else { return fail(slot, "no value was found within its constraints") }
        var dice = slot.dice
        return values[Int((slot.constraints.isUnique ? slot.ordinal : dice.next()) % UInt64(values.count))]
    }

    private func fail(_ slot: Slot, _ reason: String, or value: JSONValue = .null) -> JSONValue {
        fault = fault ?? "'\(slot.name)' cannot be synthesised, since \(reason); give it an example"
        return value
    }
}
