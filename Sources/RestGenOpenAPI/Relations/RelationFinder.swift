import RestGenSchema

/// Adds the relations that an imported schema plainly has. It runs after corrections, so it sees the fields that stay.
///
/// A relation names fields that are there, adds no route and has `onDelete: none`, so nothing that travels changes.
struct RelationFinder {
    private typealias Member = RelatedResource.Member

    /// More resources of one name than this are not told apart, which keeps the cost linear.
    private static let namesakeLimit: Int = 16

    private let original: Node
    private let clues: RelationClues
    private let names: RelationNames
    private let indices: [String: Int]
    private let enums: [String: Node]
    private var resources: [RelatedResource]
    /// One for each relation, at its field.
    private(set) var notes: [Diagnostic] = []

    init(_ schema: Node, clues: RelationClues) {
        (original, self.clues) = (schema, clues)
        let all = (schema["resources"]?.entries ?? []).map(RelatedResource.init)
        resources = all
        names = RelationNames(all.map { $0.key == nil ? [] : [$0.name, $0.path.noun] })
        indices = Dictionary(zip(all.map(\.name), all.indices)) { first, _ in first }
        let types = schema["types"]?.entries ?? []
        enums = Dictionary(types.compactMap { type in type.value["enum"].map { (type.key, $0) } }) { first, _ in first }
        // JSON:API states its relations, and one more would move an attribute among the relationships.
        guard schema["api"]?["style"]?.text != "jsonapi" else { return }
        for child in all.indices { relate(child) }
    }

    var schema: Node {
        guard let section = original["resources"], var entries = section.entries, var sections = original.entries,
            let position = sections.firstIndex(where: { $0.key == "resources" })
        else { return original }
        for index in entries.indices { entries[index].value = resources[index].related }
        sections[position].value = Node(.mapping(entries), at: section.location)
        return Node(.mapping(sections), at: original.location)
    }

    private mutating func relate(_ child: Int) {
        let (members, declared) = (resources[child].members, resources[child].declared)
        let kinds = Dictionary(
            members.compactMap { m in RelationNames.role(in: m.words, before: "type").map { ($0, m) } }
        ) {
            first, _ in first
        }
        let nested = nestedParents(of: child)
        var links: [(member: Member, parent: Int, evidence: String)] = []
        for member in members where !declared.fields.contains(member.name) {
            guard ["int", "int64", "string", "uuid"].contains(member.type) else { continue }
            let role = RelationNames.role(in: member.words)
            if !member.isList, let role, let kind = kinds[role],
                let values = enums[kind.type], !kind.isList
            {
                if addPolymorphic(member, role: role, kind: kind, values: values, to: child) { continue }
            }
            if let (parent, evidence) = linked(member, of: child) ?? nested[member.name] ?? named(member, of: child),
                !declared.resources.contains(resources[parent].name) || member.isList
            {
                links.append((member, parent, evidence))
            }
        }
        let counts = Dictionary(links.filter { !$0.member.isList }.map { ($0.parent, 1) }, uniquingKeysWith: +)
        for (member, parent, evidence) in links {
            add(member, of: child, to: parent, isOnlyLink: counts[parent] == 1, evidence: evidence)
        }
    }

    private func linked(_ member: Member, of child: Int) -> (Int, String)? {
        guard !member.isList, let targets = clues.links[resources[child].name]?[member.name], targets.count == 1,
            let parent = targets.first.flatMap({ indices[$0] }), resources[parent].key.map(member.canHold) == true
        else { return nil }
        return (parent, "a link gives '\(member.name.printable)' to its get")
    }

    /// By the child's field. That has the name of the placeholder or the parent, or else is the only one that could.
    private func nestedParents(of child: Int) -> [String: (Int, String)] {
        var result: [String: (Int, String)] = [:]
        for nesting in (clues.nestings[resources[child].name] ?? []).prefix(Self.namesakeLimit) {
            guard let parent = indices[nesting.parent], let key = resources[parent].key, let ending = key.words.last
            else { continue }
            let placeholder = RelationNames.words(nesting.placeholder)
            let keys = resources[child].members.compactMap { member in
                member.isList ? nil : RelationNames.role(in: member.words, before: ending).map { (member, $0) }
            }
            let plain = keys.filter { $0.0.words == placeholder || names.named($0.1).contains(parent) }
            let roles = keys.filter { $0.1.count == 1 && names.candidates(for: $0.1, from: child).contains(parent) }
            let fits = plain.isEmpty ? roles : plain
            guard fits.count == 1, let member = fits.first?.0, member.canHold(key) else { continue }
            result[member.name] = (
                parent, "it has '\(member.name.printable)' and is listed at \(nesting.path.printable)"
            )
        }
        return result
    }

    private func named(_ member: Member, of child: Int) -> (Int, String)? {
        let role = Array(member.words.dropLast())
        let isTree = role.first == "parent" && names.named(Array(role.dropFirst())).contains(child)
        let ended = nearest(isTree ? [child] : names.named(role), to: child).flatMap { parent -> Int? in
            guard let key = resources[parent].key?.words else { return nil }
            return key == member.words || key == member.words.suffix(1) ? parent : nil
        }
        // A bare `tags` may be words and a bare `page` a number, but a UUID or a list of integers is no such thing.
        let isOpaque = member.type == "uuid" || member.isList && member.type != "string"
        guard let parent = ended ?? (isOpaque ? nearest(names.named(member.words), to: child) : nil),
            parent != child || isTree, resources[parent].key.map(member.canHold) == true
        else { return nil }
        return (parent, "'\(member.name.printable)' has its name and the type of its key")
    }

    /// Of those whose scope the child is in, the one whose path has most in common with the child's.
    private func nearest(_ candidates: [Int], to child: Int) -> Int? {
        guard candidates.count <= Self.namesakeLimit else { return nil }
        let own = resources[child].path.segments
        let scores = candidates.filter { own.starts(with: resources[$0].path.scope) }.map { index in
            let segments = resources[index].path.segments
            return (index: index, score: (zip(own, segments).prefix { $0 == $1 }.count, -segments.count))
        }
        guard let best = scores.max(by: { $0.score < $1.score }) else { return nil }
        return scores.count { $0.score == best.score } == 1 ? best.index : nil
    }

    private mutating func add(_ member: Member, of child: Int, to parent: Int, isOnlyLink: Bool, evidence: String) {
        let (at, owner, target) = (member.node.location, resources[child].name, resources[parent].name)
        let ending = resources[parent].key?.words.last ?? "id"
        let role = RelationNames.role(in: member.words, before: ending) ?? member.words
        let keys: [(String, Node?)] = [
            ("resource", .text(target, at: at)), (member.isList ? "keys" : "key", .text(member.name, at: at)),
            ("onDelete", .plain("none", at: at)), ("nested", member.isList ? nil : .plain("false", at: at)),
        ]
        let words = member.isList ? role.dropLast() + role.suffix(1).map(Inflector.plural) : role
        guard let name = resources[child].add(words, to: member.isList ? "hasMany" : "belongsTo", keys, at: at)
        else { return }
        var message = "\(owner).\(name) \(member.isList ? "has many" : "belongs to") \(target), since \(evidence)"
        if !member.isList, resources[child].filters.contains(member.name),
            resources[child].path.scope == resources[parent].path.scope, !resources[parent].declares(childrenOf: owner),
            let inverse = resources[parent].add(
                (isOnlyLink ? [] : role) + RelationNames.words(Inflector.plural(owner)), to: "hasMany",
                [("resource", .text(owner, at: at)), ("via", .text(name, at: at))], at: at)
        {
            message += "; \(target).\(inverse) is its inverse"
        }
        notes.append(Diagnostic(.note, message, at: at))
    }

    /// False if the enum names no resource. If it names only some, the key is of several kinds and is left alone.
    private mutating func addPolymorphic(_ member: Member, role: [String], kind: Member, values: Node, to child: Int)
        -> Bool
    {
        let texts = (values.items ?? values.entries?.map(\.value) ?? []).compactMap { $0.text }
        let parents = texts.compactMap { nearest(names.named(byType: $0), to: child) }
        guard parents.count > 1, Set(parents).count == texts.count, member.isOptional == kind.isOptional,
            parents.allSatisfy({ resources[$0].key.map(member.canHold) == true }),
            resources[child].declared.resources.isDisjoint(with: parents.map { resources[$0].name })
        else { return !parents.isEmpty }
        let (at, targets) = (member.node.location, parents.map { resources[$0].name })
        let keys: [(String, Node?)] = [
            ("resource", .map(zip(targets, texts).map { ($0, .text($1, at: at)) }, at: at)),
            ("key", .text(member.name, at: at)), ("typeKey", .text(kind.name, at: at)),
            ("onDelete", .plain("none", at: at)), ("nested", .plain("false", at: at)),
        ]
        guard let name = resources[child].add(role, to: "belongsTo", keys, at: at) else { return true }
        let message = "\(resources[child].name).\(name) belongs to \(targets.joined(separator: " or "))"
        notes.append(Diagnostic(.note, message + ", since '\(kind.name.printable)' names them", at: at))
        return true
    }
}
