/// The data that a template is rendered with.
package enum TemplateValue: Sendable {
    case string(String)
    case bool(Bool)
    case list([TemplateValue])
    /// A scan of so few members is quicker than hashing.
    case object([(String, TemplateValue)])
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

    /// Nil unless this is an object with such a member.
    subscript(name: String) -> TemplateValue? {
        if case .object(let members) = self { Self.find(name, in: members, count: members.count) } else { nil }
    }

    /// Takes a pointer, since a loop over an array is slow in the plugin's unoptimised tool.
    private static func find(_ name: String, in members: UnsafePointer<(String, Self)>, count: Int) -> Self? {
        var index = 0
        while index < count {
            if members[index].0 == name { return members[index].1 }
            index += 1
        }
        return nil
    }
}

extension TemplateValue {
    package init(_ members: [String: TemplateValue]) { self = .object(members.map { ($0.key, $0.value) }) }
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
        self = .object(elements)
    }
}
