/// A command line, checked against what its command declares.
package struct Arguments {
    private var operands: [String: [String]] = [:]
    private var options: [String: [String]] = [:]

    /// Takes `--name value`, `--name=value` and `-n value`, in any order. All that follows `--` is operands.
    init(_ words: [String], operands declared: [Operand], options known: [Option]) throws(UsageError) {
        let optionWords = words.prefix { $0 != "--" }
        if optionWords.contains(where: { $0 == Option.help.name || $0 == Option.help.short }) {
            options[Option.help.name] = [""]
            return
        }
        var positional: [String] = []
        var rest = optionWords
        while let word = rest.popFirst() {
            if Self.isOption(word) {
                try addOption(word, rest: &rest, known: known)
            } else {
                positional.append(word)
            }
        }
        positional += words.dropFirst(optionWords.count + 1)

        var declared = declared
        if let last = declared.last, last.repeats {
            declared += positional.dropFirst(declared.count).map { _ in last }
        }
        if let extra = positional.dropFirst(declared.count).first { throw UsageError("unexpected argument '\(extra)'") }
        if let missing = declared.dropFirst(positional.count).first, missing.isRequired {
            throw UsageError("missing \(missing.name)")
        }
        for (operand, value) in zip(declared, positional) {
            guard !value.isEmpty else { throw UsageError("\(operand.name) is empty") }
            operands[operand.name, default: []].append(value)
        }
    }

    package func has(_ option: Option) -> Bool { options[option.name] != nil }

    package func value(of option: Option) -> String? { options[option.name]?.last }

    package func values(of option: Option) -> [String] { options[option.name] ?? [] }

    /// - Parameter phrase: What the option takes, for the error when `convert` gives nil.
    package func value<Value>(of option: Option, as phrase: String, _ convert: (String) -> Value?) throws(UsageError)
        -> Value?
    {
        guard let text = value(of: option) else { return nil }
        guard let value = convert(text) else { throw UsageError("'\(option.name)' takes \(phrase), not '\(text)'") }
        return value
    }

    package func value(of operand: Operand) -> String? { operands[operand.name]?.first }

    package func values(of operand: Operand) -> [String] { operands[operand.name] ?? [] }

    package func required(_ operand: Operand) throws(UsageError) -> String {
        guard let value = value(of: operand) else { throw UsageError("missing \(operand.name)") }
        return value
    }

    private mutating func addOption(_ word: String, rest: inout ArraySlice<String>, known: [Option]) throws(UsageError)
    {
        let name = String(word.prefix { $0 != "=" })
        var value = name == word ? nil : String(word.dropFirst(name.count + 1))
        guard let option = known.first(where: { $0.name == name || $0.short == name }) else {
            throw .unknown("option", name, among: known.map(\.name))
        }
        guard option.repeats || !has(option) else { throw UsageError("'\(option.name)' is given twice") }
        if let valueName = option.valueName {
            if value == nil, let next = rest.first, !Self.isOption(next) { value = rest.popFirst() }
            guard value?.isEmpty == false else { throw UsageError("'\(name)' needs a value: \(name) \(valueName)") }
        } else if value != nil {
            throw UsageError("'\(name)' takes no value")
        }
        options[option.name, default: []].append(value ?? "")
    }

    private static func isOption(_ word: String) -> Bool { word.hasPrefix("-") && word != "-" }
}
