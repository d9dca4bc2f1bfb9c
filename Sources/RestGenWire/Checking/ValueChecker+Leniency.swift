import RestGenJSON

extension ValueChecker {
    /// What a client takes a value for that is not in its shape's own form, where nothing is lost by that.
    func plainlyMeant(by value: JSONValue, as shape: Shape) -> JSONValue? {
        func isObject(_ shape: Shape) -> Bool {
            guard case .named(let type) = shape else { return false }
            if case .alias(let target) = definition(type) { return isObject(target) }
            guard case .object(let object) = definition(type) else { return false }
            return !RecordLayout.isArray(object.fields.filter(\.isOnModel))
        }
        switch (shape, value) {
        case (.list, .null): return []
        case (.map, []): return [:]
        case (.named, []): return isObject(shape) ? [:] : nil
        case (.optional(let wrapped), []): return isObject(wrapped) ? .null : nil
        case (.scalar(.string), .number(let number)): return .string(number.text)
        case (.scalar(.int), .string(let text)), (.scalar(.int64), .string(let text)),
            (.scalar(.double), .string(let text)):
            return JSONNumber(text: text).map(JSONValue.number)
        case (.coded(let codec, _), .number(let number)): return codec.read(value) == nil ? .string(number.text) : nil
        case (.coded(let codec, _), .string(let text)):
            return codec.read(value) == nil ? JSONNumber(text: text).map(JSONValue.number) : nil
        case (.scalar(.datetime), .string(let text)): return Timestamp(text + "Z").map { .string($0.description) }
        case (.scalar(.uuid), .string(let text)): return .string(text.withUUIDDashes)
        default: return nil
        }
    }
}
