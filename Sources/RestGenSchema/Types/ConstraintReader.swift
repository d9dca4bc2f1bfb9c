import RestGenJSON

/// Reads a field's constraints, and checks that they suit its type and each other.
struct ConstraintReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    func read(into source: FieldSource) {
        let form = source.form
        var constraints = Constraints()
        let type = context.api.resolved(source.field.type).unwrapped
        func node(_ key: String, needs what: String, _ fits: Bool) -> Node? {
            guard let node = form[key], !context.isUnknown(type) else { return nil }
            if fits { return node }
            reporter.error(
                "'\(key)' needs \(what), but \(source.field.name.quoted) is \(context.quoted(source.field.type))",
                at: form.entry(key)?.location ?? node.location)
            return nil
        }
        let scalar: ScalarType? = if case .scalar(let scalar) = type { scalar } else { nil }
        let (isInteger, isNumber) = (scalar?.jsonType == "integer", scalar?.isNumber == true)
        let isText = type == .scalar(.string) || type == .scalar(.url) || type == .scalar(.uuid)
        let hasLength = isText || type.peeled != nil
        constraints.min = bound(node("min", needs: "a number", isNumber), isInteger: isInteger)
        constraints.max = bound(node("max", needs: "a number", isNumber), isInteger: isInteger)
        constraints.minLength = reporter.integer(
            node("minLength", needs: "a string or a list", hasLength), in: 0...Int.max)
        constraints.maxLength = reporter.integer(
            node("maxLength", needs: "a string or a list", hasLength), in: 0...Int.max)
        constraints.isUnique = reporter.bool(form["unique"]) ?? false
        if let node = node("pattern", needs: "a string", isText), let pattern = reporter.text(node) {
            do {
                constraints.pattern = try TextPattern(pattern)
            } catch {
                reporter.error("invalid pattern \(pattern.quoted): \(error.description.printable)", at: node.location)
            }
        }
        if let min = constraints.min, let max = constraints.max, min > max {
            reporter.error("'min' \(min) is more than 'max' \(max)", at: form["min"]?.location ?? form.location)
            (constraints.min, constraints.max) = (nil, nil)
        }
        if let min = constraints.minLength, let max = constraints.maxLength, min > max {
            let location = form["minLength"]?.location ?? form.location
            reporter.error("'minLength' \(min) is more than 'maxLength' \(max)", at: location)
            (constraints.minLength, constraints.maxLength) = (nil, nil)
        }
        source.field.constraints = constraints
    }

    private func bound(_ node: Node?, isInteger: Bool) -> JSONNumber? {
        guard let node, let number = reporter.number(node) else { return nil }
        if isInteger, number < JSONNumber(Int64.min) || number > JSONNumber(Int64.max) {
            reporter.warning("\(number.text.quoted) is outside the range of a 64-bit integer", at: node.location)
        }
        return number
    }
}
