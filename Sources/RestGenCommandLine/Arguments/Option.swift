/// A named argument: a flag, or one with a value if it has a `valueName`.
package struct Option: Sendable {
    static let help: Option = Option("--help", short: "-h", help: "Show this help.")

    let name: String
    let short: String?
    let valueName: String?
    let repeats: Bool
    let help: String

    package init(_ name: String, short: String? = nil, valueName: String? = nil, repeats: Bool = false, help: String) {
        self.name = name
        self.short = short
        self.valueName = valueName
        self.repeats = repeats
        self.help = help
    }

    var synopsis: String {
        (short.map { "\($0), " } ?? "    ") + name + (valueName.map { " \($0)" } ?? "")
    }
}
