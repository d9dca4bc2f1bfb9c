import RestGenRuntime
import RestGenWire

extension Shape {
    /// A value in a form that is equal for all its spellings and sorts rightly; nil for null.
    func comparable(_ wire: JSONValue) -> JSONValue? {
        guard let value = plain(wire), !value.isNull else { return nil }
        switch (core, value) {
        case (.scalar(.datetime), .string(let text)):
            return Timestamp(text).flatMap { JSONNumber($0.date.timeIntervalSinceReferenceDate) }.map(JSONValue.number)
        case (.list(let item), .array(let items)):
            return .array(items.map { item.core.comparable($0) ?? .null })
        default:
            return value
        }
    }
}

extension Blueprint.Field {
    func comparable(in record: JSONValue) -> JSONValue? { record[path].flatMap(shape.comparable) }
}

extension JSONValue? {
    /// Numbers first and by value, false before true, text by code point, and nil last.
    func precedes(_ other: JSONValue?) -> Bool {
        switch (self, other) {
        case (nil, _): false
        case (_, nil): true
        case (.number(let left), .number(let right)): left < right
        case (.number, _): true
        case (_, .number): false
        case (let left?, let right?):
            (left.string ?? left.description).utf8.lexicographicallyPrecedes((right.string ?? right.description).utf8)
        }
    }
}

extension JSONValue {
    /// As `==`, but texts must have the same bytes: a server tells "é" from an "e" with a combining accent.
    func isIdentical(to other: JSONValue) -> Bool {
        switch (self, other) {
        case (.string(let left), .string(let right)): ExactText(left) == ExactText(right)
        case (.array(let left), .array(let right)): left.elementsEqual(right) { $0.isIdentical(to: $1) }
        case (.object(let left), .object(let right)):
            left.count == right.count && left.allSatisfy { right[$0.key]?.isIdentical(to: $0.value) == true }
        default: self == other
        }
    }
}
