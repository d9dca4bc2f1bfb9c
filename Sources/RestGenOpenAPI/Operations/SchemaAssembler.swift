import RestGenSchema

/// Lays routes, groups, resources and types out as a schema, saying each shared thing once.
struct SchemaAssembler {
    let shapes: SchemaInspector
    private var context: ImportContext { shapes.context }

    func schema(operations: [DocumentOperation], resources found: [FoundResource], baseURL: String?) -> Node {
        let at = context.root.location
        let translator = RouteTranslator(shapes: shapes, operations: operations)
        var names: Set<String> = []
        let resources = found.compactMap { ResourceWriter($0, shapes: shapes, translator: translator, taken: &names) }
        context.summary.clues = RelationClues(
            resources.map { ($0.name, $0.found) }, operations: operations, shapes: shapes)
        let claimed = Set(resources.flatMap(\.plans).map(\.operation.index))
        var groups: [(name: String?, plans: [RoutePlan])] = []
        var positions: [String?: Int] = [:]
        for operation in operations.filter({ !claimed.contains($0.index) }) + StreamTranslator.twins(of: operations) {
            let position = positions[operation.group] ?? groups.count
            if position == groups.count { groups.append((operation.group, [])) }
            positions[operation.group] = position
            groups[position].plans.append(translator.plan(operation))
        }
        ResourceWriter.separateAccessors(of: resources)
        let owners = Dictionary(grouping: resources) { Inflector.singular($0.accessor.lowercased()) }
        groups.removeAll { group in
            let namesakes = group.name.flatMap { owners[Inflector.singular($0.lowercased())] } ?? []
            return namesakes.contains { $0.adopt(group.plans) }
        }

        let plans = resources.flatMap(\.plans) + groups.flatMap(\.plans)
        let shared = RouteSettings.shared(by: plans.map(\.settings), under: nil)
        for resource in resources { notePages(in: resource.plans, under: ["resources", resource.name]) }
        for group in groups { notePages(in: group.plans, under: group.name.map { ["groups", $0] } ?? []) }
        let resourceNodes: [(String, Node?)] = resources.map { ($0.name, $0.node(under: shared)) }
        let tags = Dictionary((context.root["tags"]?.items ?? []).map { ($0["name"]?.text, $0) }) { first, _ in first }
        let groupNodes: [(String, Node?)] = groups.compactMap { group in
            group.name.map { ($0, self.group(group.plans, under: shared, tags: tags)) }
        }
        let loose = groups.first { $0.name == nil }?.plans ?? []
        let info = context.root["info"]
        let methods = Set(operations.map(\.method)).subtracting(Route.Method.standard.map(\.rawValue)).sorted()
        let api: [(String, Node?)] = [
            ("name", .text(Self.name(from: info?["title"]?.text), at: info?.location ?? at)),
            ("doc", info?["description"]?.prose.map { .text($0, at: at) }),
            ("baseURL", baseURL.map { .text($0, at: at) }),
            ("methods", methods.isEmpty ? nil : .list(methods.map { .text($0, at: at) }, at: at)),
            ("forms", operations.contains { $0.body?.isDjangos == true } ? .plain("django", at: at) : nil),
        ]
        let sections: [(String, Node?)] = [
            ("api", .map(api + shared.keys(under: RouteSettings(), at: at), at: at)),
            ("resources", .section(resourceNodes, at: at)), ("groups", .section(groupNodes, at: at)),
            ("routes", .section(loose.map { ($0.name, $0.node(under: shared)) }, at: at)),
        ]
        let types: [(String, Node?)] = shapes.types.declarations(except: Set(resources.map(\.name))).map {
            ($0.key, $0.value)
        }
        var unused = Set(resources.flatMap(\.absorbed) + plans.compactMap { $0.pages?.absorbed })
        Self.removeMentions(in: .map(sections + types, at: at), from: &unused)
        return .map(sections + [("types", .section(types.filter { !unused.contains($0.0) }, at: at))], at: at)
    }

    private static func removeMentions(in node: Node, from names: inout Set<String>) {
        if let text = node.text, text.utf8.count < 512 { names.remove(innermostName(in: text)) }
        guard let entries = node.entries else { return }
        var index = entries.count
        while index > 0, !names.isEmpty {
            index -= 1
            removeMentions(in: entries[index].value, from: &names)
        }
    }

    /// `list<Pet>?` gives `Pet`.
    private static func innermostName(in text: String) -> String {
        text.withBytes { bytes, count in
            func isMark(_ byte: UInt8) -> Bool { byte == 0x3C || byte == 0x3E || byte == 0x3F }
            var end = count
            while end > 0, isMark(bytes[end - 1]) { end -= 1 }
            var start = end
            while start > 0, !isMark(bytes[start - 1]) { start -= 1 }
            return end - start == count ? text : String(bytes, from: start, to: end)
        }
    }

    private func group(_ plans: [RoutePlan], under outer: RouteSettings, tags: [String?: Node]) -> Node? {
        guard let first = plans.first?.operation else { return nil }
        let at = first.location
        let shared = RouteSettings.shared(by: plans.map(\.settings), under: outer)
        let doc: Node? = tags[first.tags.first]?["description"]?.prose.map { .text($0, at: at) }
        let routes = Node.map(plans.map { ($0.name, $0.node(under: shared)) }, at: at)
        return .map([("doc", doc)] + shared.keys(under: outer, at: at) + [("routes", routes)], at: at)
    }

    private func notePages(in plans: [RoutePlan], under keys: [String]) {
        context.summary.advice += plans.compactMap { plan in
            let name = (keys.suffix(1) + [plan.name]).joined(separator: ".")
            return plan.pages?.note(forRouteAt: keys + ["routes", plan.name]).map { ImportAdvice(name: name, note: $0) }
        }
    }

    /// `GitHub v3 REST API` gives `GitHub`.
    private static func name(from title: String?) -> String {
        let filler: Set<String> = [
            "api", "apis", "rest", "restful", "openapi", "swagger", "the", "documentation", "official", "spec",
            "specification", "s",
        ]
        let head: Substring = (title ?? "").prefix { !"+(".contains($0) }
        var words: [String] = []
        for word: Substring in head.split(whereSeparator: { !$0.isLetter && !$0.isNumber }) {
            let isVersion: Bool = word.first { !"vV".contains($0) }?.isNumber ?? false
            if !isVersion, !filler.contains(word.lowercased()) { words.append(String(word)) }
        }
        return words.isEmpty ? "API" : OperationNamer.upper(Array(words.prefix(4)))
    }
}
