import RestGenJSON
import RestGenSchema

/// Finds foreign keys: members that are named after a resource, and whose every value is the key of one of its records.
enum RelationInference {
    private static let personalRoles: Set<String> = [
        "assignee", "author", "creator", "manager", "owner", "recipient", "reviewer", "sender",
    ]
    private static let people: Set<String> = ["account", "employee", "member", "person", "user"]

    static func link(_ resources: inout [ResourceDraft]) {
        let keys = resources.map(\.keyValues)
        let names = resources.map { NameAllocator.words($0.subject.name) }
        for (index, child) in resources.enumerated() where child.key != nil {
            var taken = NameAllocator()
            for member in child.shape.members where member.key != child.key {
                guard let first = member.values.first, first.number != nil || first.string != nil else { continue }
                var role = NameAllocator.words(member.key)
                if role.count > 1, role.last == "id" { role.removeLast() }
                let parent = candidates(for: role, among: names, from: index).first {
                    member.values.allSatisfy(keys[$0].contains)
                }
                let name = NameAllocator.member(role)
                guard let parent, taken.isFree(name) else { continue }
                resources[index].links.append(
                    ResourceDraft.Link(
                        name: taken.claim(name), key: member.key, parent: parent, isOptional: member.type.isOptional))
            }
        }
    }

    /// The best fit comes first.
    private static func candidates(for role: [String], among names: [[String]], from child: Int) -> [Int] {
        let named = names.indices.filter { role.suffix(names[$0].count) == names[$0][...] }
            .sorted { names[$0].count > names[$1].count }
        if !named.isEmpty { return named }
        if role == ["parent"] { return [child] }
        guard role.last.map(personalRoles.contains) == true else { return [] }
        return names.indices.filter { people.contains(names[$0].joined()) }
    }
}
