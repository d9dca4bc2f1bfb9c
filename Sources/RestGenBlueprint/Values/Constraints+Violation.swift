import RestGenJSON

extension Constraints {
    /// How a plain value breaks these, in words that follow its name. `matches` takes a pattern and a text.
    package func violation(by value: JSONValue, matches: (String, String) -> Bool) -> String? {
        if min != nil || max != nil, let number = value.number ?? value.string.flatMap(JSONNumber.init(loosely:)) {
            if let min, number < min { return "must be at least \(min)" }
            if let max, number > max { return "must be at most \(max)" }
        }
        if minLength != nil || maxLength != nil,
            let length = value.string?.unicodeScalars.count ?? value.array?.count ?? value.object?.count
        {
            if let minLength, length < minLength { return "must have a length of at least \(minLength)" }
            if let maxLength, length > maxLength { return "must have a length of at most \(maxLength)" }
        }
        if let pattern, let text = value.string, !(TextPattern.verdict(of: pattern, on: text) ?? matches(pattern, text))
        {
            return "must match the pattern \(pattern)"
        }
        return nil
    }
}
