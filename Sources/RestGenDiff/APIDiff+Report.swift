import RestGenJSON
import RestGenSchema

extension APIDiff {
    /// For a terminal. Each change starts as a compiler's message does, so that editors can jump to it.
    package var text: String {
        let blocks = changes.map { change in
            let lines = [
                "\(change.location): \(change.verdict.phrase): \(change.message)",
                "  routes: " + change.shortRoutes.joined(separator: ", "),
            ]
            return (lines + (change.witness.map { ["  witness: " + $0.line] } ?? [])).map { $0.printable + "\n" }
                .joined()
        }
        return blocks.joined() + summary + "\n"
    }

    /// For a pull request.
    package var markdown: String {
        // Inside a code span nothing is markup, if its fence is longer than any run of backticks in it.
        func code(_ text: String) -> String {
            let fence = String(repeating: "`", count: (text.split { $0 != "`" }.map(\.count).max() ?? 0) + 1)
            return fence.count == 1 ? "`\(text.printable)`" : "\(fence) \(text.printable) \(fence)"
        }
        func prose(_ text: String) -> String {
            text.printable.map { "\\`*_[]<>&|~#@!:".contains($0) ? "&#\($0.asciiValue ?? 0);" : String($0) }.joined()
        }
        var lines = ["## API changes", "", summary]
        for verdict in Change.Verdict.allCases.reversed() {
            let group = changes.filter { $0.verdict == verdict }
            if !group.isEmpty {
                lines += ["", "### " + verdict.phrase.prefix(1).uppercased() + verdict.phrase.dropFirst(), ""]
            }
            for change in group {
                lines.append("- \(code("\(change.location.file):\(change.location.line)")) \(prose(change.message))")
                lines.append("  - Routes: " + change.shortRoutes.map(code).joined(separator: ", "))
                if let witness = change.witness { lines.append("  - Witness: " + code(witness.line)) }
            }
        }
        return lines.joined(separator: "\n") + "\n"
    }

    package var json: JSONValue {
        let items = changes.map { change -> JSONValue in
            let witness = change.witness.map { witness -> JSONValue in
                [
                    "kind": witness.isReply ? "reply" : "request", "route": .string(witness.route),
                    "method": .string(witness.method),
                    "target": .string(witness.target), "body": witness.body ?? .null,
                ]
            }
            return [
                "verdict": .string("\(change.verdict)"), "message": .string(change.message),
                "file": .string(change.location.file),
                "line": .number(JSONNumber(change.location.line)),
                "column": .number(JSONNumber(change.location.column)),
                "routes": .array(change.routes.map(JSONValue.string)), "witness": witness ?? .null,
            ]
        }
        return ["breaking": .bool(isBreaking), "changes": .array(items)]
    }

    private var summary: String {
        guard !changes.isEmpty else { return "No changes." }
        let counts = Change.Verdict.allCases.reversed().map { verdict in changes.count { $0.verdict == verdict } }
        return "Changes: \(counts[0]) breaking, \(counts[1]) for Swift source, \(counts[2]) safe."
    }
}

extension Change.Verdict {
    fileprivate var phrase: String {
        switch self {
        case .breaking: "breaks shipped apps"
        case .source: "needs a change to Swift source"
        case .safe: "safe"
        }
    }
}

extension Change {
    fileprivate var shortRoutes: [String] {
        routes.prefix(8) + (routes.count > 8 ? ["and \(routes.count - 8) more"] : [])
    }
}

extension Change.Witness {
    fileprivate var line: String {
        let text = body?.description ?? ""
        let shown = text.count > 600 ? text.prefix(600) + "… (whole with --format json)" : text
        return "\(method) \(target)"
            + (isReply ? " is answered with " + (body == nil ? "no body" : shown) : body == nil ? "" : " " + shown)
    }
}
