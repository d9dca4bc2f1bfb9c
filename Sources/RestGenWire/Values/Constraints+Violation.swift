import RestGenJSON

extension Blueprint.Field {
    /// How a value in wire form, and of the right type, breaks the constraints.
    package func violation(by wire: JSONValue) -> Constraints.Violation? {
        constraints.violation(by: shape.plain(wire) ?? wire)
    }
}

extension Constraints {
    package struct Violation: Equatable, Sendable {
        /// Words that follow the value's name.
        package let message: String
        /// False if the check was given up, so that the value may fit after all.
        package var isCertain: Bool = true
    }

    /// How a plain value breaks these.
    package func violation(by value: JSONValue) -> Violation? {
        if min != nil || max != nil, let number = value.number ?? value.string.flatMap(JSONNumber.init(loosely:)) {
            if let min, number < min { return Violation(message: "must be at least \(min)") }
            if let max, number > max { return Violation(message: "must be at most \(max)") }
        }
        if minLength != nil || maxLength != nil,
            let length = value.string?.unicodeScalars.count ?? value.array?.count ?? value.object?.count
        {
            if let minLength, length < minLength {
                return Violation(message: "must have a length of at least \(minLength)")
            }
            if let maxLength, length > maxLength {
                return Violation(message: "must have a length of at most \(maxLength)")
            }
        }
        guard let pattern, let text = value.string else { return nil }
        guard let matches = pattern.matches(text) else {
            return Violation(
                message: "takes too many steps to check against the pattern \(pattern.source)", isCertain: false)
        }
        return matches ? nil : Violation(message: "must match the pattern \(pattern.source)")
    }
}
