/// Renders a set of Mustache templates, each of which the others can use as a partial.
///
/// A template is parsed when it is first needed and then kept, so use one renderer for many renderings.
package struct MustacheRenderer {
    /// The value of an open section, and those around it.
    private final class Scope {
        let value: TemplateValue
        let outer: Scope?

        init(_ value: TemplateValue, in outer: Scope?) { (self.value, self.outer) = (value, outer) }
    }

    /// How deep sections and partials may nest, counted together. It keeps the recursion within a small stack.
    package static let maximumDepth: Int = 64

    private let templates: [String: String]
    private let escapesHTML: Bool
    private let isStrict: Bool
    /// By name, then by the indentation that the template was included with.
    private var parsed: [String: [String: [MustacheNode]]] = [:]
    private var scope: Scope?
    private var output: String = ""

    /// - Parameters:
    ///   - templates: the text of each template, by name.
    ///   - escapesHTML: whether `{{name}}` escapes; `{{{name}}}` and `{{&name}}` never do.
    ///   - isStrict: whether an unknown variable, section or partial is an error, as is printing a list or an object.
    ///     A name whose value is `.null` is known, and prints nothing.
    package init(templates: [String: String], escapesHTML: Bool = true, isStrict: Bool = false) {
        self.templates = templates
        self.escapesHTML = escapesHTML
        self.isStrict = isStrict
    }

    package mutating func render(_ name: String, with context: TemplateValue) throws(MustacheError) -> String {
        guard let nodes = try nodes(of: name, indentation: "") else {
            throw MustacheError("there is no template of this name", template: name, source: [], offset: 0)
        }
        scope = Scope(context, in: nil)
        defer { scope = nil }
        output = ""
        try render(nodes, in: name, depth: 0)
        return output
    }

    private mutating func nodes(of name: String, indentation: String) throws(MustacheError) -> [MustacheNode]? {
        if let nodes = parsed[name]?[indentation] { return nodes }
        guard let text = templates[name] else { return nil }
        let nodes = try MustacheParser.parse(text, named: name, indentation: indentation)
        parsed[name, default: [:]][indentation] = nodes
        return nodes
    }

    private mutating func render(_ nodes: [MustacheNode], in template: String, depth: Int) throws(MustacheError) {
        // Unoptimised, as in a build plugin, this loop is several times quicker than for-in.
        var index = 0
        let count = nodes.count
        while index < count {
            switch nodes[index] {
            case .text(let text):
                output.append(text)
            case .variable(let name, let escaped):
                try write(name, escaped: escaped && escapesHTML, in: template)
            case .section(let name, let inverted, let body):
                let value = try value(of: name, kind: "section", in: template)
                guard value.isTruthy != inverted else { break }
                guard depth < Self.maximumDepth else { throw tooDeep(at: name, in: template) }
                if inverted {
                    try render(body, in: template, depth: depth + 1)
                } else if case .list(let items) = value {
                    for item in items { try render(body, with: item, in: template, depth: depth + 1) }
                } else {
                    try render(body, with: value, in: template, depth: depth + 1)
                }
            case .partial(let name, let indentation):
                guard depth < Self.maximumDepth else { throw tooDeep(at: name, in: template) }
                if let body = try self.nodes(of: name.text, indentation: indentation) {
                    try render(body, in: name.text, depth: depth + 1)
                } else if isStrict {
                    throw unknown("partial", name, known: Array(templates.keys), in: template)
                }
            }
            index += 1
        }
    }

    private mutating func render(
        _ nodes: [MustacheNode], with context: TemplateValue, in template: String, depth: Int
    ) throws(MustacheError) {
        let outer = scope
        scope = Scope(context, in: outer)
        try render(nodes, in: template, depth: depth)
        scope = outer
    }

    private mutating func write(_ name: MustacheNode.Name, escaped: Bool, in template: String) throws(MustacheError) {
        switch try value(of: name, kind: "variable", in: template) {
        case .string(let text):
            output.append(escaped ? Self.htmlEscaped(text) : text)
        case .bool(let flag):
            output.append(flag ? "true" : "false")
        case .null:
            break
        case .list, .object:
            guard isStrict else { break }
            throw error("'\(name.text)' is not text; use it as a section, {{#\(name.text)}}", at: name, in: template)
        }
    }

    private func value(
        of name: MustacheNode.Name, kind: String, in template: String
    ) throws(MustacheError) -> TemplateValue {
        guard let head = name.head else { return scope?.value ?? .null }
        var next = scope
        while let current = next {
            next = current.outer
            guard var value = current.value[head] else { continue }
            guard name.hasTail else { return value }
            for part in name.tail {
                if case .null = value { return .null }
                guard let member = value[part] else {
                    if isStrict { throw unknown(kind, name, known: Self.names(in: value), in: template) }
                    return .null
                }
                value = member
            }
            return value
        }
        guard isStrict else { return .null }
        var known: [String] = []
        next = scope
        while let current = next {
            known += Self.names(in: current.value)
            next = current.outer
        }
        throw unknown(kind, name, known: known, in: template)
    }

    private static func names(in value: TemplateValue) -> [String] {
        if case .object(let members) = value { members.map { $0.0 } } else { [] }
    }

    private static func htmlEscaped(_ text: String) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": result += "&amp;"
            case "<": result += "&lt;"
            case ">": result += "&gt;"
            case "\"": result += "&quot;"
            case "'": result += "&#39;"
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    private func unknown(
        _ kind: String, _ name: MustacheNode.Name, known: [String], in template: String
    ) -> MustacheError {
        let choices = known.isEmpty ? "" : "; known here: \(Set(known).sorted().joined(separator: ", "))"
        return error("unknown \(kind) '\(name.text)'\(choices)", at: name, in: template)
    }

    private func tooDeep(at name: MustacheNode.Name, in template: String) -> MustacheError {
        let message = "sections and partials nest more than \(Self.maximumDepth) deep; does a partial include itself?"
        return error(message, at: name, in: template)
    }

    private func error(_ message: String, at name: MustacheNode.Name, in template: String) -> MustacheError {
        MustacheError(message, template: template, source: (templates[template] ?? "").utf8, offset: name.offset)
    }
}
