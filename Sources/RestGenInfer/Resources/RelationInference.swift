import RestGenJSON
import RestGenSchema

/// Finds foreign keys: members that are named after a resource, and whose every value is the key of one of its records.
struct RelationInference {
    private let resources: [ResourceDraft]
    private let keys: [Set<JSONValue>]
    private let names: RelationNames

    static func link(_ resources: inout [ResourceDraft]) {
        let inference = RelationInference(
            resources: resources, keys: resources.map(\.keyValues),
            names: RelationNames(resources.map { [$0.subject.name] }))
        for index in resources.indices where resources[index].key != nil {
            inference.link(&resources[index], at: index)
        }
    }

    private func link(_ child: inout ResourceDraft, at index: Int) {
        var taken = NameAllocator()
        var kinds: [[String]: ObjectOutline.Member] = [:]
        for member in child.shape.members where member.type.unwrapped == .scalar(.string) {
            if let role = RelationNames.role(in: RelationNames.words(member.key), before: "type") {
                kinds[role] = member
            }
        }
        for member in child.shape.members where member.key != child.key {
            let isList = member.values.allSatisfy { $0.array != nil }
            let items = isList ? member.values.flatMap { $0.array ?? [] } : member.values
            guard let first = items.first, first.number != nil || first.string != nil else { continue }
            let words = RelationNames.words(member.key, isList: isList)
            let role = RelationNames.role(in: words) ?? words
            let name = NameAllocator.member(isList ? role.dropLast() + role.suffix(1).map(Inflector.plural) : role)
            guard taken.isFree(name) else { continue }
            if !isList, role != words, let kind = kinds[role], let parents = parents(of: member, by: kind, in: child) {
                child.pairs.append(.init(name: taken.claim(name), key: member.key, typeKey: kind.key, parents: parents))
                continue
            }
            let parent = names.candidates(for: role, from: index).first { parent in
                items.allSatisfy(keys[parent].contains)
                    && (!isList || resources[parent].keyType.map(InferredType.list) == member.type.unwrapped)
            }
            guard let parent else { continue }
            let link = ResourceDraft.Link(
                name: taken.claim(name), key: member.key, parent: parent, isOptional: member.type.isOptional)
            if isList { child.lists.append(link) } else { child.links.append(link) }
        }
    }

    /// Nil unless, in every record, `kind` names a resource that has the key in `member`, and there are several such.
    private func parents(of member: ObjectOutline.Member, by kind: ObjectOutline.Member, in child: ResourceDraft)
        -> [(index: Int, value: String)]?
    {
        guard member.type.isOptional == kind.type.isOptional else { return nil }
        var parents: [Int: String] = [:]
        for record in child.subject.values {
            let (key, value) = (record[member.key] ?? .null, record[kind.key]?.string)
            if key.isNull, value == nil { continue }
            guard let value, let parent = names.named(byType: value).first, keys[parent].contains(key),
                resources[parent].keyType == member.type.unwrapped, parents[parent, default: value] == value
            else { return nil }
            parents[parent] = value
        }
        return parents.count > 1 ? parents.sorted { $0.key < $1.key }.map { ($0.key, $0.value) } : nil
    }

    /// A note on each relation, with the evidence.
    static func notes(on resources: [ResourceDraft]) -> [Diagnostic] {
        resources.flatMap { child in
            func note(_ name: String, _ verb: String, _ parents: [Int], key: String) -> Diagnostic {
                let targets = parents.map { resources[$0].subject.name }.joined(separator: " or ")
                return Diagnostic(
                    .note,
                    "\(child.subject.name).\(name) \(verb) \(targets), since '\(key.printable)' holds only their keys",
                    at: SourceLocation(file: child.subject.file))
            }
            let links: [Diagnostic] = child.links.map { note($0.name, "belongs to", [$0.parent], key: $0.key) }
            let pairs: [Diagnostic] = child.pairs.map {
                note($0.name, "belongs to", $0.parents.map(\.index), key: $0.key)
            }
            return links + pairs + child.lists.map { note($0.name, "has many", [$0.parent], key: $0.key) }
        }
    }
}
