import RestGenCYaml

/// Builds nodes from libyaml's events. It stops at the first event past a limit, before libyaml can slow down.
final class YAMLComposer {
    /// A finished node, with the size and height that it would have if its aliases were copies.
    private struct Measured {
        var node: Node
        var size = 1
        var height = 0
    }

    private final class OpenCollection {
        let outer: OpenCollection?
        let depth: Int
        let isMapping: Bool
        let anchor: String?
        let location: SourceLocation
        var items: [Node] = []
        var mapping = MappingBuilder()
        var key: Node?
        var size = 1
        var height = 1

        init(isMapping: Bool, anchor: String?, location: SourceLocation, in outer: OpenCollection?) {
            self.outer = outer
            depth = (outer?.depth ?? 0) + 1
            self.isMapping = isMapping
            self.anchor = anchor
            self.location = location
        }
    }

    private let source: SourceText
    private let reporter: Reporter
    /// The innermost one.
    private var open: OpenCollection?
    /// Nil for an anchor whose collection is still open.
    private var anchors: [String: Measured?] = [:]
    private var root: Node?
    /// libyaml refuses a block scalar that starts with a tab, which YAML allows. It is then read with stand-ins for those.
    private var hidesTabs: Bool = false
    private(set) var aliasNodes: Int

    init(source: SourceText, aliasNodes: Int, reporter: Reporter) {
        self.source = source
        self.aliasNodes = aliasNodes
        self.reporter = reporter
    }

    /// Throws a fault that ends reading; reports the others. An empty document is a null scalar.
    func compose() throws(Diagnostic) -> Node {
        let start = SourceLocation(file: source.path)
        // libyaml keeps pointers to both, so neither may move.
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        let bytes = hidesTabs ? source.hidingLeadingTabs : source.bytes
        let input = UnsafeMutablePointer<UInt8>.allocate(capacity: bytes.count + 1)
        defer {
            parser.deallocate()
            input.deallocate()
        }
        guard yaml_parser_initialize(parser) == 1 else { throw Diagnostic(.error, "out of memory", at: start) }
        defer { yaml_parser_delete(parser) }
        input.initialize(from: bytes, count: bytes.count)
        yaml_parser_set_input_string(parser, input, bytes.count)
        yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)

        var event = yaml_event_t()
        while true {
            guard yaml_parser_parse(parser, &event) == 1 else {
                if !hidesTabs,
                    parser.pointee.problem.map({ String(cString: $0) })?.hasPrefix("found a tab character where")
                        == true
                {
                    (hidesTabs, open, anchors, root) = (true, nil, [:], nil)
                    return try compose()
                }
                throw YAMLSyntaxError(parser.pointee, in: source).diagnostic
            }
            defer { yaml_event_delete(&event) }
            if event.type.rawValue == YAML_STREAM_END_EVENT.rawValue {
                return root ?? Node(.scalar("", isPlain: true), at: start)
            }
            try handle(event)
        }
    }

    private func handle(_ event: yaml_event_t) throws(Diagnostic) {
        let (start, end) = (event.start_mark, event.end_mark)
        let location = SourceLocation(
            file: source.path, line: start.line + 1, column: start.column + 1,
            length: end.line == start.line && end.column > start.column ? end.column - start.column : 1)
        // Not a switch, whose patterns are generic calls in unoptimised code.
        let type = event.type.rawValue
        if type == YAML_SCALAR_EVENT.rawValue {
            let scalar = event.data.scalar
            var text = String(scalar.value, from: 0, to: scalar.length)
            if hidesTabs { text = text.replacing(SourceText.hiddenTab, with: "\t") }
            var isPlain = scalar.style.rawValue == YAML_PLAIN_SCALAR_STYLE.rawValue
            if let tag = standardTag(scalar.tag, at: location) { isPlain = Self.plainTags.contains(tag) }
            let measured = Measured(node: Node(.scalar(text, isPlain: isPlain), at: location))
            if let anchor = scalar.anchor { anchors[String(cString: anchor)] = measured }
            try add(measured)
        } else if type == YAML_MAPPING_START_EVENT.rawValue {
            _ = standardTag(event.data.mapping_start.tag, at: location)
            try begin(isMapping: true, anchor: event.data.mapping_start.anchor, at: location)
        } else if type == YAML_SEQUENCE_START_EVENT.rawValue {
            _ = standardTag(event.data.sequence_start.tag, at: location)
            try begin(isMapping: false, anchor: event.data.sequence_start.anchor, at: location)
        } else if type == YAML_MAPPING_END_EVENT.rawValue || type == YAML_SEQUENCE_END_EVENT.rawValue {
            guard let closed = open else { return }
            open = closed.outer
            let content: Node.Content = closed.isMapping ? .mapping(closed.mapping.finish()) : .sequence(closed.items)
            let measured = Measured(node: Node(content, at: closed.location), size: closed.size, height: closed.height)
            // An anchor of the same name inside the collection is the more recent one.
            if let anchor = closed.anchor, case .some(nil) = anchors[anchor] { anchors[anchor] = measured }
            try add(measured)
        } else if type == YAML_ALIAS_EVENT.rawValue {
            try add(alias(event.data.alias.anchor.map { String(cString: $0) } ?? "", at: location))
        }
    }

    private static let plainTags: Set<String> = ["int", "float", "bool", "null", "merge"]
    private static let otherTags: Set<String> = ["str", "map", "seq", "timestamp", "binary", "!"]

    private func standardTag(_ pointer: UnsafeMutablePointer<UInt8>?, at location: SourceLocation) -> String? {
        guard let pointer else { return nil }
        let tag = String(cString: pointer)
        let prefix = "tag:yaml.org,2002:"
        let name = tag.hasPrefix(prefix) ? String(tag.dropFirst(prefix.count)) : tag
        if !Self.plainTags.contains(name), !Self.otherTags.contains(name) {
            reporter.error("unknown YAML tag \(tag.quoted); put text that starts with '!' in quotes", at: location)
        }
        return name
    }

    private func begin(
        isMapping: Bool, anchor: UnsafeMutablePointer<UInt8>?, at location: SourceLocation
    ) throws(Diagnostic) {
        guard open?.depth ?? 0 < Limits.depth else { throw .tooDeep(at: location) }
        let name = anchor.map { String(cString: $0) }
        if let name { anchors[name] = .some(nil) }
        open = OpenCollection(isMapping: isMapping, anchor: name, location: location, in: open)
    }

    private func alias(_ name: String, at location: SourceLocation) throws(Diagnostic) -> Measured {
        switch anchors[name] {
        case nil:
            let advice = reporter.suggestion(for: name, among: anchors.keys.sorted())
            reporter.error("no anchor \(name.quoted) comes before this alias\(advice ?? "")", at: location)
        case .some(nil):
            reporter.error(
                "the alias \(name.quoted) is inside its own anchor; for recursion, name a type under 'types'",
                at: location)
        case .some(let target?):
            guard (open?.depth ?? 0) + target.height <= Limits.depth else { throw .tooDeep(at: location) }
            aliasNodes += target.size
            guard aliasNodes <= Limits.aliasNodes else {
                throw Diagnostic(.error, "aliases add more than \(Limits.aliasNodes) nodes", at: location)
            }
            return target
        }
        return Measured(node: Node(.invalid, at: location))
    }

    private func add(_ child: Measured) throws(Diagnostic) {
        let node = child.node
        guard let parent = open else {
            if root != nil, node.isNull { return }
            guard root?.isNull ?? true else {
                throw Diagnostic(.error, "a second YAML document; join files with 'include'", at: node.location)
            }
            root = node
            return
        }
        parent.size += child.size
        if child.height >= parent.height { parent.height = child.height + 1 }
        guard parent.isMapping else { return parent.items.append(node) }
        guard let key = parent.key else {
            parent.key = node
            return
        }
        parent.key = nil
        guard case .scalar(let text, let isPlain) = key.content else {
            if !key.isInvalid { reporter.error("a key must be text, found \(key.summary)", at: key.location) }
            return
        }
        let entry = Node.Entry(key: text, isKeyPlain: isPlain, location: key.location, value: node)
        if isPlain, text == "<<" {
            parent.mapping.merge(entry, reporter: reporter)
        } else {
            parent.mapping.add(entry, reporter: reporter)
        }
    }
}

extension Diagnostic {
    static func tooDeep(at location: SourceLocation) -> Diagnostic {
        Diagnostic(.error, "nesting is deeper than \(Limits.depth) levels", at: location)
    }
}
