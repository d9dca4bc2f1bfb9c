import RestGenSchema

/// Follows `$ref`s, within a file and between local files.
final class ReferenceResolver {
    struct Target {
        let node: Node
        let name: String?
    }

    private let documents: DocumentReader
    private let reporter: Reporter
    private var roots: [String: Node]
    /// By the file that a reference is in, and then by its text.
    private var targets: [String: [String: Target]] = [:]
    private var indexes: [ObjectIdentifier: [String: Node]] = [:]
    private var anchors: [String: [String: Node]] = [:]

    init(root: Node, documents: DocumentReader, reporter: Reporter) {
        self.documents = documents
        self.reporter = reporter
        roots = [root.location.file: root]
    }

    func resolve(_ node: Node) -> Node? {
        guard let first = node["$ref"], first.text != nil else { return node }
        guard var current = target(of: first)?.node else { return nil }
        guard current["$ref"] != nil else { return current }
        var seen: Set<ObjectIdentifier> = [ObjectIdentifier(node)]
        while let reference = current["$ref"], reference.text != nil {
            guard seen.insert(ObjectIdentifier(current)).inserted else {
                reportCycle(at: reference)
                return nil
            }
            guard let next = target(of: reference) else { return nil }
            current = next.node
        }
        return current
    }

    func reportCycle(at reference: Node) {
        let text = (reference.text ?? "").printable
        reporter.error("the reference '\(text)' leads back to itself, and so to nothing", at: reference.location)
    }

    /// One step: what the value of a `$ref` names.
    ///
    /// - Parameter isQuiet: Whether to report nothing and open no file, for a value that may be no reference at all.
    func target(of value: Node, isQuiet: Bool = false) -> Target? {
        guard let text = value.text else { return nil }
        if let known = targets[value.location.file]?[text] { return known }
        let reference = Reference(text)
        if isQuiet, !reference.file.isEmpty { return nil }
        guard let root = root(of: reference, at: value) else { return nil }
        var node: Node? = root
        if let anchor = reference.anchor { node = anchored(in: root)[anchor] }
        for step in reference.steps { node = node.flatMap { child(step, of: $0) } }
        guard let node else {
            if !isQuiet { reporter.error("the reference '\(text.printable)' leads to nothing", at: value.location) }
            return nil
        }
        let target = Target(node: node, name: reference.name)
        targets[value.location.file, default: [:]][text] = target
        return target
    }

    private func root(of reference: Reference, at value: Node) -> Node? {
        if reference.file.isEmpty { return roots[value.location.file] }
        guard !reference.isRemote else {
            reporter.error(
                "'\(reference.file.printable)' is remote; download it and name the local file", at: value.location)
            return nil
        }
        guard let path = documents.path(namedBy: .text(reference.file, at: value.location)),
            let root = documents.document(at: path, namedAt: value.location)
        else { return nil }
        roots[root.location.file] = root
        return root
    }

    private func child(_ step: String, of node: Node) -> Node? {
        if let items = node.items { return Int(step).flatMap { items.indices.contains($0) ? items[$0] : nil } }
        if let index = indexes[ObjectIdentifier(node)] { return index[step] }
        var index: [String: Node] = [:]
        for entry in node.entries ?? [] { index[entry.key] = entry.value }
        indexes[ObjectIdentifier(node)] = index
        return index[step]
    }

    private func anchored(in root: Node) -> [String: Node] {
        if let known = anchors[root.location.file] { return known }
        var (found, pending) = ([String: Node](), [root])
        while let node = pending.popLast() {
            if let name = (node["$anchor"] ?? node["$dynamicAnchor"])?.text { found[name] = node }
            pending += node.items ?? node.entries?.map(\.value) ?? []
        }
        anchors[root.location.file] = found
        return found
    }
}
