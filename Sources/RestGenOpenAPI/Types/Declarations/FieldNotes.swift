import RestGenJSON
import RestGenSchema
import RestGenWire

/// Carries over a field's constraints and example, leaving out those that the schema's checker would refuse.
final class FieldNotes {
    private let context: ImportContext
    private var patterns: [String: TextPattern] = [:]

    init(context: ImportContext) { self.context = context }

    /// `doc` and `deprecated`. A default is only told of, since filling it in would send what the caller did not set.
    static func describing(_ keywords: EntryTable, default value: Node? = nil) -> [(String, Node?)] {
        let description = keywords["description"].flatMap { $0.isNull ? nil : $0 }
        var text = trimmed(description?.text ?? "")
        if let value, !value.isNull, let written = value.text, !written.isEmpty {
            text += (text.isEmpty ? "" : "\n\n") + "The default is `\(written)`."
        }
        let doc = text.isEmpty ? nil : (description ?? value).map { Node.text(text, at: $0.location) }
        return [
            ("doc", doc),
            ("deprecated", keywords["deprecated"].flatMap { $0.flag == true ? .plain("true", at: $0.location) : nil }),
        ]
    }

    private static func trimmed(_ text: String) -> String {
        let isBare = text.withBytes { $1 == 0 || ($0[0] &- 0x21 < 0x5E && $0[$1 - 1] &- 0x21 < 0x5E) }
        if isBare { return text }
        var rest = text.drop { $0.isWhitespace }
        while rest.last?.isWhitespace == true { rest.removeLast() }
        return String(rest)
    }

    func limitsAndExample(of view: SchemaView, type: ImportedType) -> [(String, Node?)] {
        var (low, high, pattern): (Node?, Node?, Node?)
        var isNumber = false
        switch type.form {
        case .scalar("int"), .scalar("int64"), .scalar("double"), .scalar("decimal"):
            let isWhole = type.form == .scalar("int") || type.form == .scalar("int64")
            low = bound(view["minimum"], exclusive: view["exclusiveMinimum"], isLower: true, isWhole: isWhole)
            high = bound(view["maximum"], exclusive: view["exclusiveMaximum"], isLower: false, isWhole: isWhole)
            isNumber = true
        case .scalar("string"), .scalar("url"):
            (low, high) = (length(view["minLength"]), length(view["maxLength"]))
            pattern = view["pattern"].flatMap { compiled($0) == nil ? nil : .text($0.text ?? "", at: $0.location) }
        case .list: (low, high) = (length(view["minItems"]), length(view["maxItems"]))
        case .map: (low, high) = (length(view["minProperties"]), length(view["maxProperties"]))
        default: break
        }
        if let least = low?.number, let most = high?.number, least > most, let place = low?.location {
            context.warn(kind: "bound", "no value lies between these bounds, so they are ignored", at: place)
            (low, high) = (nil, nil)
        }
        if !isNumber, low?.number?.int == 0 { low = nil }
        var limits = Constraints()
        if isNumber {
            (limits.min, limits.max) = (low?.number, high?.number)
        } else {
            (limits.minLength, limits.maxLength) = (low?.number?.int, high?.number?.int)
        }
        limits.pattern = pattern.flatMap(compiled)
        return [
            (isNumber ? "min" : "minLength", low), (isNumber ? "max" : "maxLength", high), ("pattern", pattern),
            ("example", example(of: view, type: type, limits: limits)),
        ]
    }

    /// The tighter of the two keywords, as an inclusive bound.
    private func bound(_ inclusive: Node?, exclusive: Node?, isLower: Bool, isWhole: Bool) -> Node? {
        let stated = [(inclusive, exclusive?.bool == true), (exclusive?.number == nil ? nil : exclusive, true)]
        let bounds = stated.compactMap { node, isExclusive in
            node.flatMap { bound($0, step: !isExclusive ? 0 : isLower ? 1 : -1, isWhole: isWhole) }
        }
        return bounds.max { ($0.number ?? JSONNumber(0) < $1.number ?? JSONNumber(0)) == isLower }
    }

    /// - Parameter step: The direction in which an exclusive bound moves to the nearest number that is allowed.
    private func bound(_ node: Node, step: Int64, isWhole: Bool) -> Node? {
        guard let number = node.number, let double = number.double else { return ignore(node, "is not a number") }
        guard !isWhole || number >= JSONNumber(Int64.min) && number <= JSONNumber(Int64.max) else {
            return ignore(node, "is outside the range of a 64-bit integer")
        }
        guard step != 0 else { return node }
        let moved =
            isWhole
            ? number.int64.map { $0.addingReportingOverflow(step) }.flatMap { $1 ? nil : JSONNumber($0) }
            : JSONNumber(step > 0 ? double.nextUp : double.nextDown)
        return moved.map { .plain($0.text, at: node.location) } ?? node
    }

    private func length(_ node: Node?) -> Node? {
        guard let node else { return nil }
        return node.number?.int.map { $0 >= 0 } == true ? node : ignore(node, "is not a length")
    }

    private func ignore(_ node: Node, _ fault: String) -> Node? {
        context.warn(kind: "bound", "this bound \(fault), and is ignored", at: node.location)
        return nil
    }

    private func compiled(_ node: Node) -> TextPattern? {
        guard let text = node.text, !text.isEmpty else { return nil }
        do {
            if patterns[text] == nil { patterns[text] = try TextPattern(text) }
        } catch {
            context.warn(kind: "pattern", "this pattern is ignored: \(error.description.printable)", at: node.location)
        }
        return patterns[text]
    }

    private func example(of view: SchemaView, type: ImportedType, limits: Constraints) -> Node? {
        guard type.isScalar, var node = view["example"] ?? view["examples"]?.items?.first, !node.isNull else {
            return nil
        }
        var value: JSONValue?
        if let text = node.text, case .scalar(let name) = type.form, let scalar = ScalarType(rawValue: name) {
            // Documents often quote a number, or leave a string of digits bare.
            node = scalar.isNumber || scalar == .bool ? .plain(text, at: node.location) : .text(text, at: node.location)
            value = scalar == .file ? nil : scalar.read(node.json)
        } else if let listed = view.shape.values?.first(where: { $0.text == node.text }) {
            return listed
        }
        if let value, limits.violation(by: value) == nil { return node }
        context.warn(kind: "example", "this example does not fit its schema, and is ignored", at: node.location)
        return nil
    }
}
