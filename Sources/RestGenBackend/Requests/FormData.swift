import RestGenRuntime
import RestGenWire

/// The names and texts of a query or a form, in order.
struct FormData {
    var fields: [(name: String, text: String)] = []

    init() {}

    init(urlEncoded bytes: some Collection<UInt8>) {
        fields = bytes.split(separator: UInt8(ascii: "&")).map { pair in
            let name = pair.prefix { $0 != UInt8(ascii: "=") }
            return (
                PercentEncoding.decoded(name, plusIsSpace: true),
                PercentEncoding.decoded(pair.dropFirst(name.count + 1), plusIsSpace: true)
            )
        }
    }

    var urlEncoded: String {
        fields.map { PercentEncoding.escape($0.name) + "=" + PercentEncoding.escape($0.text) }.joined(separator: "&")
    }

    /// Every value of `name` or `name[]`.
    func texts(_ name: String) -> [String] { fields.filter { $0.name == name || $0.name == name + "[]" }.map(\.text) }

    /// The fields as a tree of strings: `a[b]` is a member, and `a[]`, `a[0]` or a repeated name is a list.
    func tree(in dialect: FormDialect = .plain) throws -> JSONValue {
        let named = dialect == .django ? fields.map { (name: Self.bracketed($0.name), text: $0.text) } : fields
        let entries = try named.map { field -> (steps: ArraySlice<Substring>, text: String) in
            let head = field.name.prefix { $0 != "[" }
            guard !head.isEmpty, field.name.hasSuffix("]"), head.endIndex < field.name.endIndex else {
                return ([field.name[...]], field.text)
            }
            let steps = field.name[head.endIndex...].dropFirst().dropLast().split(
                separator: "][", omittingEmptySubsequences: false)
            guard steps.count < 16 else {
                throw Refusal(status: 400, message: "a form's field is nested more than 16 deep")
            }
            return (ArraySlice([head] + steps), field.text)
        }
        return Self.tree(entries, isRoot: true)
    }

    /// Django's `a.b` and `a[0]b` as `a[b]` and `a[0][b]`.
    private static func bracketed(_ name: String) -> String {
        guard !name.hasSuffix("[]") else { return name }
        let steps = name.split { $0 == "." || $0 == "[" || $0 == "]" }
        return steps.enumerated().map { $0 == 0 ? String($1) : "[\($1)]" }.joined()
    }

    private static func tree(_ entries: [(steps: ArraySlice<Substring>, text: String)], isRoot: Bool = false)
        -> JSONValue
    {
        let inner = entries.filter { !$0.steps.isEmpty }
        guard isRoot || !inner.isEmpty else {
            return entries.count == 1 ? .string(entries[0].text) : .array(entries.map { .string($0.text) })
        }
        var groups: [(step: Substring, entries: [(steps: ArraySlice<Substring>, text: String)])] = []
        var positions: [Substring: Int] = [:]
        var itemKeys: Set<ArraySlice<Substring>> = []
        for (steps, text) in inner {
            let (step, rest) = (steps[steps.startIndex], steps.dropFirst())
            // As in Rack, `a[][x]` starts a new item when the last one has an `x` already.
            if step.isEmpty, !isRoot, rest.isEmpty || (!rest.contains("") && itemKeys.contains(rest)) {
                positions[step] = nil
                itemKeys = []
            }
            if step.isEmpty { itemKeys.insert(rest) }
            if positions[step] == nil {
                positions[step] = groups.count
                groups.append((step, []))
            }
            groups[positions[step] ?? 0].entries.append((rest, text))
        }
        if !isRoot, groups.enumerated().allSatisfy({ $1.step.isEmpty || Int($1.step) == $0 }) {
            return .array(groups.map { tree($0.entries) })
        }
        return .object(JSONObject(groups.map { (String($0.step), tree($0.entries)) }))
    }
}
