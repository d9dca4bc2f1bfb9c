/// Says which resources a member's name may refer to. Whoever asks has types or values to confirm that with.
package struct RelationNames {
    private static let personalRoles: Set<String> = [
        "assignee", "author", "creator", "manager", "owner", "recipient", "reviewer", "sender",
    ]
    private static let people: Set<String> = ["account", "employee", "member", "person", "user"]

    private var indices: [String: [Int]] = [:]

    /// - Parameter names: For each resource, all that it is called.
    package init(_ names: [[String]]) {
        for (index, own) in names.enumerated() {
            for name in Set(own.map { Self.words($0).joined() }) { indices[name, default: []].append(index) }
        }
    }

    /// In lower case. The last word of a list's name is made singular, so `tagIDs` gives `tag`, `id`.
    package static func words(_ name: String, isList: Bool = false) -> [String] {
        let words = Words.split(name).map { $0.lowercased() }
        return isList ? words.dropLast() + words.suffix(1).map(Inflector.singular) : words
    }

    /// The words before `ending`, as `author` in `author_id`; nil if there are none, or the name ends otherwise.
    package static func role(in words: [String], before ending: String = "id") -> [String]? {
        words.count > 1 && words.last == ending ? Array(words.dropLast()) : nil
    }

    /// The resources that have just this name.
    package func named(_ role: [String]) -> [Int] { indices[role.joined()] ?? [] }

    /// The resources that a value such as `Post`, `blog_post`, `posts` or `App\Models\Post` stands for.
    package func named(byType value: String) -> [Int] {
        let last = value.split { $0 == "\\" || $0 == ":" }.last.map(String.init) ?? ""
        let exact = named(Self.words(last))
        return exact.isEmpty ? named(Self.words(last, isList: true)) : exact
    }

    /// Also those that end the name, or that can play its part, as a `User` can an `author`. The best fit comes first.
    package func candidates(for role: [String], from child: Int) -> [Int] {
        let ending = role.indices.suffix(8).flatMap { named(Array(role[$0...])) }
        if !ending.isEmpty { return ending }
        if role == ["parent"] { return [child] }
        guard role.last.map(Self.personalRoles.contains) == true else { return [] }
        return Self.people.flatMap { indices[$0] ?? [] }.sorted()
    }
}
