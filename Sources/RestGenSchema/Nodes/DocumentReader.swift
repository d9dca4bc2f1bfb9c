/// Reads the files of one schema into nodes, holding them together to the limits on size.
package final class DocumentReader {
    private let read: (String) throws -> [UInt8]
    private let reporter: Reporter
    private let omitted: [SourceLocation]
    private var totalBytes = 0
    private var aliasNodes = 0
    private var documents: [String: Node?] = [:]
    /// Every file that was read, in order.
    package private(set) var inputs: [String] = []
    package private(set) var sources: [SourceText] = []

    /// - Parameter omitted: Places to read the files without, and to report no fault of syntax at.
    package init(reporter: Reporter, omitted: [SourceLocation] = [], read: @escaping (String) throws -> [UInt8]) {
        self.omitted = omitted
        self.reporter = reporter
        self.read = read
    }

    /// The root of the file at `path`, or nil after reporting why not. No file is read twice.
    ///
    /// - Parameter reference: Where the file is named, which is where a failure to open it is reported.
    package func document(at path: String, namedAt reference: SourceLocation? = nil) -> Node? {
        let identity = FileName.normalized(path)
        if let known = documents[identity] { return known }
        var root: Node?
        let syntax = Reporter()
        defer { for fault in syntax.diagnostics where !omitted.contains(fault.location) { reporter.report(fault) } }
        do {
            let whole = try parse(text(at: path, namedAt: reference ?? SourceLocation(file: path)), reporter: syntax)
            root = omitted.filter { $0.file == whole.location.file }.reduce(whole) { $0.omitting($1) ?? $0 }
        } catch {
            reporter.report(error)
        }
        documents[identity] = .some(root)
        return root
    }

    /// The path of the file that `node` names, which is relative to the file that `node` is in.
    package func path(namedBy node: Node) -> String? {
        guard let name = reporter.text(node, "a file's name") else { return nil }
        guard !name.hasPrefix("http://"), !name.hasPrefix("https://") else {
            reporter.error("\(name.quoted) is remote; download it and name the local file", at: node.location)
            return nil
        }
        return FileName.resolve(name, from: node.location.file)
    }

    private func text(at path: String, namedAt reference: SourceLocation) throws(Diagnostic) -> SourceText {
        let contents: [UInt8]
        do {
            contents = try read(path)
        } catch {
            throw Diagnostic(.error, "cannot read '\(path)': \(error)", at: reference)
        }
        inputs.append(path)
        totalBytes += contents.count
        guard totalBytes <= Limits.inputBytes else {
            throw Diagnostic(.error, "the input is larger than \(Limits.inputBytes >> 20) MiB", at: reference)
        }
        let source = try SourceText(path: path, contents: contents)
        sources.append(source)
        return source
    }

    private func parse(_ source: SourceText, reporter: Reporter) throws(Diagnostic) -> Node {
        // libyaml refuses some valid JSON, such as surrogate pairs, so JSON never goes to it.
        if source.path.lowercased().hasSuffix(".json") { return try JSONComposer.compose(source, reporter: reporter) }
        if let first = source.bytes.first(where: { $0 > 0x20 }), first == 0x7B || first == 0x5B {
            let trial = Reporter()
            if let root = try? JSONComposer.compose(source, reporter: trial) {
                for diagnostic in trial.diagnostics { reporter.report(diagnostic) }
                return root
            }
        }
        let composer = YAMLComposer(source: source, aliasNodes: aliasNodes, reporter: reporter)
        let root = try composer.compose()
        aliasNodes = composer.aliasNodes
        return root
    }
}
