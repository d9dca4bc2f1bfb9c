/// The data that a template is rendered with.
package enum TemplateValue: Sendable, Equatable {
    case string(String)
    case bool(Bool)
    case list([TemplateValue])
    case object([String: TemplateValue])
    case null

    /// Whether a section shows: null, false, the empty string and the empty list hide it.
    var isTruthy: Bool {
        switch self {
        case .string(let text): !text.isEmpty
        case .bool(let flag): flag
        case .list(let items): !items.isEmpty
        case .object: true
        case .null: false
        }
    }
}

extension TemplateValue: ExpressibleByStringInterpolation, ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral,
    ExpressibleByDictionaryLiteral
{
    package init(stringLiteral value: String) {
        self = .string(value)
    }

    package init(booleanLiteral value: Bool) {
        self = .bool(value)
    }

    package init(arrayLiteral elements: TemplateValue...) {
        self = .list(elements)
    }

    package init(dictionaryLiteral elements: (String, TemplateValue)...) {
        self = .object(Self.members(elements, count: elements.count))
    }

    /// Takes a pointer, since a loop over an array is slow in the plugin's unoptimised tool.
    private static func members(_ pairs: UnsafePointer<(String, TemplateValue)>, count: Int) -> [String: TemplateValue]
    {
        var members: [String: TemplateValue] = Dictionary(minimumCapacity: count)
        var index = 0
        while index < count {
            _ = members.updateValue(pairs[index].1, forKey: pairs[index].0)
            index += 1
        }
        return members
    }
}
