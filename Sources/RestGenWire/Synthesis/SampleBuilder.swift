import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// One walk over a shape. Once a value is deep or large, it adds only what is required.
final class SampleBuilder {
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
        var request = SampleRequest(
            owner: object, name: field.name, seed: isKey ? 0 : synthesizer.seed, salt: salt,
            constraints: field.constraints)
        if isKey { request.constraints.isUnique = true }
        let isCounted = isKey && [.scalar(.int), .scalar(.int64)].contains(field.shape.core)
        let example = isCounted ? nil : field.example
        if let example, salt == 1 || !request.constraints.isUnique { return example }
        let earlier = fault
        let shape = isNeeded ? field.shape.unwrapped : field.shape
        var made = value(of: shape, request)
        if made == example {
            // The example took the place of salt 1, whose own value is so free.
            request.salt = 1
            made = value(of: shape, request)
        }
        guard earlier == nil, fault != nil, !request.constraints.isUnique, let fallback = field.defaultValue else {
            return made
        }
        fault = nil
        return fallback
    }

    func value(of shape: Shape, _ request: SampleRequest) -> JSONValue {
        size += 1
        depth += 1
        defer { depth -= 1 }
        guard size < Self.sizeLimit, depth < Self.depthLimit, synthesizer.height(of: shape) < .max else {
            return fail(request, "its smallest value is too large")
        }
        switch shape {
        case .scalar(let scalar):
            // Long texts count for more, or a long list of them would fill the memory.
            size += min(request.constraints.minLength ?? 0, SampleRequest.lengthLimit) / 4
            return value(of: scalar, request) ?? fail(request, "no value was found within its constraints", or: "")
        case .optional(let wrapped): return optional(wrapped, request)
        case .list(let item): return .array(items(of: item, request))
        case .map(let item):
            let nouns = SampleWords.nouns
            let members = items(of: item, request).enumerated().map { ($0 < nouns.count ? nouns[$0] : "key\($0)", $1) }
            return .object(JSONObject(members))
        case .coded(.table(let pairs), let inner):
            let fitting = pairs.filter { pair in
                guard let plain = inner.plain(pair.value), pairs.first(where: { $0.value == pair.value }) == pair else {
                    return false
                }
                return request.constraints.violation(by: plain) == nil
            }
            return pick(fitting.map(\.wire), request)
        case .coded(let codec, let inner):
            return codec.write(value(of: inner, request)) ?? fail(request, "its transformer cannot write it")
        case .named(let index): return value(ofType: index, request)
        }
    }

    private func value(ofType index: Int, _ request: SampleRequest) -> JSONValue {
        switch synthesizer.blueprint.types[index] {
        case .alias(let target):
            return value(of: target, request)
        case .enumeration(let enumeration):
            return pick(enumeration.values, request)
        case .object(let object):
            open.append(index)
            objectDepth += 1
            defer { (open, objectDepth) = (open.dropLast(), objectDepth - 1) }
            // Two fields of one type should not hold the same value.
            var random = request.random
            let salt =
                objectDepth == 1 && request.owner.isEmpty || request.constraints.isUnique
                ? request.salt : 1 + random.below(500)
            return RecordLayout(object).record { field, isNeeded in
                value(for: field, in: object.name, salt: salt, isNeeded: isNeeded)
            }
        case .union(let union):
            let (variants, isRepeated) = (union.variants, open.contains(index))
            open.append(index)
            defer { open.removeLast() }
            let lowest = variants.map { synthesizer.height(of: $0.shape) }.min()
            var choices = isRepeated ? [] : variants.filter { isAffordable($0.shape) }
            if choices.isEmpty { choices = variants.filter { synthesizer.height(of: $0.shape) == lowest } }
            var random = request.random
            guard !choices.isEmpty else { return fail(request, "it has no variant") }
            let variant = choices[random.below(choices.count)]
            var made = value(of: variant.shape, request)
            if let tag = union.tag, made.object != nil { made.set(.string(variant.name), at: JSONPath(key: tag)) }
            return made
        }
    }

    private func value(of scalar: ScalarType, _ request: SampleRequest) -> JSONValue? {
        var random = request.random
        switch scalar {
        case .string: return request.text(fitting: request.plausibleText).map(JSONValue.string)
        case .url, .uuid:
            let text = request.text(fitting: scalar == .url ? request.address : request.uuid).map(JSONValue.string)
            return text.flatMap { scalar.read($0) } == nil ? nil : text
        case .bool: return pick([true, false], request)
        case .int, .int64: return request.integer.map(JSONValue.number)
        case .double: return request.fraction.map(JSONValue.number)
        case .decimal: return request.fraction.flatMap { $0.decimal == nil ? nil : .number($0) }
        case .datetime: return request.instant.map { .string($0.description) }
        case .date: return request.instant.map { .string($0.day.description) }
        case .data, .file:
            return .string(Data("\(random.pick(SampleWords.nouns)) \(request.salt)".utf8).base64EncodedString())
        case .json: return .object([random.pick(SampleWords.nouns): .number(JSONNumber(request.salt))])
        }
    }

    private func optional(_ wrapped: Shape, _ request: SampleRequest) -> JSONValue {
        var random = SeededRandom(seed: request.seed, request.name + "?", salt: request.salt)
        let isUnset = request.salt > 1 && !request.constraints.isUnique && random.below(5) == 0
        guard !isUnset, !request.mentions("deleted"), isAffordable(wrapped) else { return .null }
        let earlier = fault
        let made = value(of: wrapped, request)
        defer { fault = earlier }
        return earlier == nil && fault != nil ? .null : made
    }

    private func items(of item: Shape, _ request: SampleRequest) -> [JSONValue] {
        var random = request.random
        let wanted = isAffordable(item) ? 1 + random.below(depth > 4 ? 1 : 3) : 0
        let count = min(max(wanted, request.constraints.minLength ?? 0), request.constraints.maxLength ?? .max)
        guard count <= SampleRequest.lengthLimit else { return [fail(request, "its smallest value is too large")] }
        var items: [JSONValue] = []
        for index in 0..<count where size < Self.sizeLimit {
            let made = value(of: item.unwrapped, request.item(index))
            if items.count < request.constraints.minLength ?? 0 || !items.contains(made) { items.append(made) }
        }
        if size >= Self.sizeLimit, items.count < request.constraints.minLength ?? 0 {
            return [fail(request, "its smallest value is too large")]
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

    private func pick(_ values: [JSONValue], _ request: SampleRequest) -> JSONValue {
        guard !values.isEmpty else { return fail(request, "no value was found within its constraints") }
        var random = request.random
        return values[Int((request.constraints.isUnique ? request.ordinal : random.next()) % UInt64(values.count))]
    }

    private func fail(_ request: SampleRequest, _ reason: String, or value: JSONValue = .null) -> JSONValue {
        fault = fault ?? "'\(request.name)' cannot be synthesised, since \(reason); give it an example"
        return value
    }
}
