private protocol OptionalValue {
    var wrappedValue: (any RESTValue)? { get }
}

extension Optional: OptionalValue where Wrapped: RESTValue {
    fileprivate var wrappedValue: (any RESTValue)? { flatMap { $0.unwrapped } }
}

extension RESTValue {
    /// The value inside any number of optionals.
    var unwrapped: (any RESTValue)? {
        guard let optional = self as? any OptionalValue else { return self }
        return optional.wrappedValue
    }

    /// The text of a scalar, or of each item of a list, for a path or a header. Nil for null.
    func parameterTexts() throws -> [String]? {
        let (json, files) = try WireCoding.tree(self, recipe: nil)
        var items = [json]
        if case .null = json { return nil }
        if case .array(let list) = json { items = list }
        return try items.map {
            guard files.isEmpty, let text = $0.scalarText else {
                throw ValueFault("it is not a scalar or a list of scalars")
            }
            return text
        }
    }
}

extension JSONValue {
    /// A string, number or Boolean as it is written outside JSON.
    package var scalarText: String? {
        switch self {
        case .string(let text): text
        case .number(let number): number.description
        case .bool(let flag): flag ? "true" : "false"
        case .null, .array, .object: nil
        }
    }
}
