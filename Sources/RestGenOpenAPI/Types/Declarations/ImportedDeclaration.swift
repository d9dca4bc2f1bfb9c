import RestGenSchema

/// An entry of `types`, kept open to change until its nodes are asked for.
final class ImportedDeclaration {
    /// A field or a variant.
    struct Member {
        var name: String
        var type: ImportedType
        var options: [(String, Node?)] = []
        var location: SourceLocation

        var node: Node { .typed(type.expression, options, at: location) }
    }

    enum Kind {
        case object(extra: ImportedType?)
        case union(tag: String?)
        case enumeration(Node)
        case alias(ImportedType)
    }

    let name: String
    let location: SourceLocation
    var kind: Kind = .object(extra: nil)
    var members: [Member] = []
    /// `doc` and `deprecated`.
    var notes: [(String, Node?)] = []

    init(name: String, at location: SourceLocation) {
        self.name = name
        self.location = location
    }

    var isUnion: Bool {
        if case .union = kind { true } else { false }
    }

    var node: Node {
        let members = Node.map(members.map { ($0.name, $0.node) }, at: location)
        let body: [(String, Node?)]
        switch kind {
        case .object(let extra):
            body = [("fields", members), ("extra", extra.map { .text($0.expression, at: location) })]
        case .union(let tag): body = [("tag", tag.map { .text($0, at: location) }), ("oneOf", members)]
        case .enumeration(let values): body = [("enum", values)]
        case .alias(let type): return Member(name: name, type: type, options: notes, location: location).node
        }
        return .map(notes + body, at: location)
    }
}
