import RestGenJSON
import RestGenSchema

/// A subject whose samples are records, with its key and relations.
struct ResourceDraft {
    struct Link {
        let name: String
        /// Of the foreign key, on the wire.
        let key: String
        let parent: Int
        let isOptional: Bool
    }

    let subject: Subject
    private(set) var shape: Shape
    /// The wire key that addresses a record; nil for a singleton.
    private(set) var key: String?
    var links: [Link] = []

    /// Nil for a list whose records nothing tells apart, which cannot be a resource.
    init?(subject: Subject, shape: Shape) {
        (self.subject, self.shape) = (subject, shape)
        if subject.collection != nil, subject.many == nil { return }
        if subject.values.isEmpty {
            self.shape.members = [Shape.Member(key: "id", type: .scalar(.int), values: [])]
            key = "id"
            return
        }
        let ownID = Names.words(subject.name).joined() + "id"
        for name in ["id", ownID, "uuid", "guid", "pk", "slug", "key", "code", "sku", "username", "login", "name"] {
            // One record alone does not show that a name or a code is unique.
            if name == "code", subject.many == nil { break }
            let index = shape.members.firstIndex { Names.words($0.key).joined() == name && identifies($0) }
            guard let index else { continue }
            if ![.scalar(.int), .scalar(.int64), .scalar(.uuid)].contains(shape.members[index].type) {
                self.shape.members[index].type = .scalar(.string)
            }
            key = shape.members[index].key
            return
        }
        guard subject.many == nil, subject.one != nil else { return nil }
    }

    var keyValues: Set<JSONValue> { Set(subject.values.compactMap { record in key.flatMap { record[$0] } }) }

    /// Whether the key is of a kind that a server makes up.
    var assignsKey: Bool {
        Names.words(key ?? "").last.map(["id", "uuid", "guid", "pk", "slug"].contains) ?? false
    }

    private func identifies(_ member: Shape.Member) -> Bool {
        guard case .scalar(let scalar) = member.type, ![.bool, .double, .decimal, .json].contains(scalar),
            !member.values.contains(where: { $0 == "" || $0 == "." || $0 == ".." })
        else { return false }
        return subject.batches.allSatisfy { Set($0.map { $0[member.key] }).count == $0.count }
    }
}
