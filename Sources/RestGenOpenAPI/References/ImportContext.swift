import RestGenSchema

/// What the stages of an import share: the document, its references, and what there is to report.
final class ImportContext {
    /// How many warnings of one kind are shown.
    private static let shownWarnings: Int = 3

    let root: Node
    let reporter: Reporter
    let isSwagger2: Bool
    let references: ReferenceResolver
    /// As in `ImportOptions`.
    var nestsForms: Bool = false
    /// Whether some body is read or written as XML. Until then, `xml` keywords are passed over.
    var usesXML: Bool = false
    var summary: ImportSummary = ImportSummary()
    private var warned: Set<Diagnostic> = []
    private var counts: [String: Int] = [:]
    /// The first warning of each kind that was not shown.
    private var folded: [(kind: String, first: Diagnostic)] = []

    init(root: Node, documents: DocumentReader, reporter: Reporter) {
        self.root = root
        self.reporter = reporter
        isSwagger2 = root["swagger"] != nil
        references = ReferenceResolver(root: root, documents: documents, reporter: reporter)
    }

    /// What `node` stands for once every `$ref` is followed, or nil after reporting why there is nothing.
    func resolve(_ node: Node) -> Node? { references.resolve(node) }

    /// Reports the first few warnings of each `kind`, and leaves the others for `finish` to count.
    func warn(kind: String, _ message: String, at location: SourceLocation) {
        let warning = Diagnostic(.warning, message, at: location)
        guard warned.insert(warning).inserted else { return }
        let earlier = counts[kind] ?? 0
        counts[kind] = earlier + 1
        if earlier < Self.shownWarnings { reporter.report(warning) }
        if earlier == Self.shownWarnings { folded.append((kind, warning)) }
    }

    /// Warns of each key that is a keyword but for its letter case. Other unknown keys may be extensions.
    func checkKeys(of node: Node) {
        guard let entries = node.entries else { return }
        var index = 0
        while index < entries.count {
            if let meant = Keywords.meant(by: entries[index].key) {
                let entry = entries[index]
                warn(kind: "letter case", "'\(entry.key)' is ignored; did you mean '\(meant)'?", at: entry.location)
            }
            index += 1
        }
    }

    /// Warns of a name that HTTP does not allow.
    func isHeaderName(_ name: String, at location: SourceLocation) -> Bool {
        if Route.Header.isName(name) { return true }
        warn(kind: "header name", "'\(name.printable)' cannot be a header's name, so it is left out", at: location)
        return false
    }

    func finish() {
        for (kind, first) in folded {
            let others = (counts[kind] ?? 0) - Self.shownWarnings - 1
            reporter.warning(first.message + (others > 0 ? " (and \(others) more like this)" : ""), at: first.location)
        }
        folded = []
    }
}
