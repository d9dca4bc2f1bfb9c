/// How a schema name is spelled on the wire.
package enum KeyStyle: String, CaseIterable, Sendable {
    case asWritten
    case snakeCase = "snake_case"
    case camelCase
    case kebabCase = "kebab-case"
    case pascalCase = "PascalCase"

    /// Respells the words of `name`. Whatever surrounds or punctuates them (`_links`, `+1`, `a.b`) is kept.
    package func spell(_ name: String) -> String {
        if self == .asWritten { return name }
        var result = ""
        var run = ""
        for scalar in name.unicodeScalars {
            if scalar.properties.isXIDContinue || scalar == "-" || scalar == " " {
                run.unicodeScalars.append(scalar)
            } else {
                result += spellRun(run)
                result.unicodeScalars.append(scalar)
                run = ""
            }
        }
        return result + spellRun(run)
    }

    private func spellRun(_ run: String) -> String {
        let words = Words.split(run).map { $0.lowercased() }
        guard let first = words.first else { return run }
        let middle: String
        switch self {
        case .asWritten: return run
        case .snakeCase where run == run.lowercased() && !run.contains("-") && !run.contains(" "): return run
        case .snakeCase: middle = words.joined(separator: "_")
        case .kebabCase: middle = words.joined(separator: "-")
        case .camelCase: middle = first + words.dropFirst().map(Words.capitalized).joined()
        case .pascalCase: middle = words.map(Words.capitalized).joined()
        }
        let isSeparator: (Character) -> Bool = { $0 == "_" || $0 == "-" || $0 == " " }
        return String(run.prefix(while: isSeparator)) + middle + String(run.reversed().prefix(while: isSeparator))
    }
}
