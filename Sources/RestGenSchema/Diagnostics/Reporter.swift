/// Collects diagnostics, so that one run can tell of every fault.
package final class Reporter {
    package private(set) var diagnostics: [Diagnostic] = []
    package private(set) var hasErrors: Bool = false
    /// Set when a file or a section could not be read. A name that is unknown may be defined there.
    var isIncomplete = false
    private var seen: Set<Diagnostic> = []
    /// Candidates left to compare. It keeps thousands of faults among thousands of names from being quadratic.
    private var suggestionBudget = 20_000

    package init() {}

    /// Drops a repeat, as arises when a faulty node has several aliases.
    package func report(_ diagnostic: Diagnostic) {
        guard seen.insert(diagnostic).inserted else { return }
        diagnostics.append(diagnostic)
        if diagnostic.severity == .error { hasErrors = true }
    }

    package func error(_ message: String, at location: SourceLocation) {
        report(Diagnostic(.error, message, at: location))
    }

    package func warning(_ message: String, at location: SourceLocation) {
        report(Diagnostic(.warning, message, at: location))
    }

    /// Reports "unknown `noun` 'name'", with the nearest candidate or else a short list of them.
    func unknown(
        _ noun: String, _ name: String, context: String = "", among candidates: @autoclosure () -> [String],
        at location: SourceLocation
    ) {
        error("unknown \(noun) \(name.quoted)\(context)\(advice(for: name, among: candidates()))", at: location)
    }

    /// The end of a message about a name that is not among `candidates`; it may be empty.
    func advice(for name: String, among candidates: @autoclosure () -> [String]) -> String {
        guard suggestionBudget > 0 else { return "" }
        let names = candidates()
        if let suggestion = suggestion(for: name, among: names) { return suggestion }
        return names.isEmpty || names.count > 10 ? "" : "; expected \(names.alternatives)"
    }

    func suggestion(for name: String, among candidates: @autoclosure () -> [String]) -> String? {
        nearest(to: name, among: candidates()).map { "; did you mean \($0.quoted)?" }
    }

    func nearest(to name: String, among candidates: @autoclosure () -> [String]) -> String? {
        guard suggestionBudget > 0 else { return nil }
        let names = candidates()
        suggestionBudget -= names.count
        return Spelling.nearest(to: name, among: names)
    }
}
