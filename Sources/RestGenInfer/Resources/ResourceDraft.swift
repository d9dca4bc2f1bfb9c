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

    /// A key beside a member that says which resource has it.
    struct Pair {
        let name: String
        let key: String
        let typeKey: String
        let parents: [(index: Int, value: String)]
    }

    let subject: SampledResource
    private(set) var shape: ObjectOutline
    /// The wire key that addresses a record; nil for a singleton.
    private(set) var key: String?
    var links: [Link] = []
    /// The links whose member is a list of keys.
    var lists: [Link] = []
    var pairs: [Pair] = []
    /// Why each member that has a better claim to be the key is not.
    private(set) var remarks: [Remark] = []

    /// Nil for a list whose records nothing tells apart, which cannot be a resource.
    init?(subject: SampledResource, shape: ObjectOutline) {
        (self.subject, self.shape) = (subject, shape)
        if subject.collection != nil, subject.many == nil { return }
        if subject.values.isEmpty {
            self.shape.members = [ObjectOutline.Member(key: "id", type: .scalar(.int), values: [])]
            key = "id"
            return
        }
        let ownID = NameAllocator.words(subject.name).joined() + "id"
        for name in ["id", ownID, "uuid", "guid", "pk", "slug", "key", "code", "sku", "username", "login", "name"] {
            // One record alone does not show that a name or a code is unique.
            if name == "code", subject.many == nil { break }
            let named = shape.members.indices.filter { NameAllocator.words(shape.members[$0].key).joined() == name }
            guard let index = named.first(where: { flaw(of: shape.members[$0]) == nil }) else {
                remarks += named.compactMap { flaw(of: shape.members[$0]) }
                continue
            }
            if ![.scalar(.int), .scalar(.int64), .scalar(.uuid)].contains(shape.members[index].type) {
                self.shape.members[index].type = .scalar(.string)
            }
            key = shape.members[index].key
            return
        }
        guard subject.many == nil, subject.one != nil else { return nil }
    }

    var keyType: InferredType? { shape.members.first { $0.key == key }?.type }

    var keyValues: Set<JSONValue> { Set(subject.values.compactMap { record in key.flatMap { record[$0] } }) }

    /// Whether the key is of a kind that a server makes up.
    var assignsKey: Bool {
        NameAllocator.words(key ?? "").last.map(["id", "uuid", "guid", "pk", "slug"].contains) ?? false
    }

    /// Why a member cannot be the key; nil if it can.
    private func flaw(of member: ObjectOutline.Member) -> Remark? {
        func remark(_ reason: String, at value: JSONValue?) -> Remark {
            Remark(
                key: member.key, value: value ?? .null, message: "is not the key of \(subject.name), since \(reason)")
        }
        if member.type.isOptional { return remark("some records lack it", at: member.values.first) }
        guard case .scalar(let scalar) = member.type, ![.bool, .double, .decimal, .json].contains(scalar) else {
            return remark("its values are not all strings or all 64-bit whole numbers", at: member.values.first)
        }
        if let odd = member.values.first(where: { $0 == "" || $0 == "." || $0 == ".." }) {
            return remark("this value cannot stand in a URL", at: odd)
        }
        for batch in subject.batches {
            var seen: Set<JSONValue?> = []
            if let repeated = batch.first(where: { !seen.insert($0[member.key]).inserted }) {
                return remark("a later record has this value too", at: repeated[member.key])
            }
        }
        return nil
    }
}
