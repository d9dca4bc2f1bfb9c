/// What the client must know of a relation beyond its foreign key. Generated code builds it; fields go by their Swift names.
@_documentation(visibility: internal)
public struct RESTRelation: Sendable {
    /// How the two sides are tied.
    public enum Kind: Sendable {
        /// `key` is this record's field, with the key of the other.
        case parent
        /// `key` is the field of the others, with the key of this record.
        case children
        /// `key` is this record's field, with a list of keys.
        case keys
        /// `key` and `other` are the fields of a join, with the keys of this record and of the other.
        case through(any RESTRecord.Type, other: String)
    }

    /// How to ask for it with its record, and where it then comes.
    struct Include: Sendable {
        let parameter: String
        let word: String
        let style: RESTListStyle
        let path: JSONPath
        let beside: JSONPath?
    }

    package let name: String
    package let kind: Kind
    package let type: any RESTRecord.Type
    package let key: String
    /// The child's field that names the type of its parent, and the word that it has for this relation's.
    package let condition: (field: String, word: String)?
    /// The field of a draft or a patch that carries children.
    package let attributes: String?
    private(set) var include: Include?

    /// A polymorphic parent is one relation for each type, all of one name.
    public init(
        _ name: String, _ kind: Kind, _ type: any RESTRecord.Type, key: String,
        where condition: (String, String)? = nil,
        attributes: String? = nil
    ) {
        (self.name, self.kind, self.type, self.key, self.attributes) = (name, kind, type, key, attributes)
        self.condition = condition.map { (field: $0, word: $1) }
    }

    /// Says that `parameter=word` asks for it. It comes at a path in the record, or else in a list `beside` the data.
    public func included(
        by parameter: String, _ word: String, style: RESTListStyle = .comma, at path: String, beside: String? = nil
    ) -> RESTRelation {
        var copy = self
        copy.include = try? Include(
            parameter: parameter, word: word, style: style, path: JSONPath(parsing: path),
            beside: beside.map { try JSONPath(parsing: $0) })
        return copy
    }

    package var isChildren: Bool { if case .children = kind { true } else { false } }

    /// Whether a child, or its draft, names this relation's type as that of its parent.
    package func holds(for child: any RESTModel) -> Bool {
        condition.map { (child.restValue(of: $0.field)?.base as? any RESTValue)?.restText == $0.word } ?? true
    }
}

extension RESTRecord {
    /// The records that one of this type, or its draft, points to.
    package static func restParents(of value: (any RESTModel)?) -> [(type: any RESTRecord.Type, key: any RESTValue)] {
        guard let value else { return [] }
        return restRecord.parents.filter { $0.holds(for: value) }.flatMap { parent in
            value.restKeys(in: parent.key).map { (parent.type, $0) }
        }
    }
}

extension RESTModel {
    /// The key, or the list of keys, in a field.
    package func restKeys(in field: String) -> [any RESTValue] {
        guard let value = restValue(of: field)?.base else { return [] }
        return (value as? [Any] ?? [value]).compactMap { $0 as? any RESTValue }
    }
}

extension RESTEndpoint {
    /// Asks for the model's relations of these names along with it.
    @_spi(Generated) public func including<Name: RESTEnum>(_ names: [Name]?) -> RESTEndpoint
    where Name.RawValue == String {
        with("the includes") { endpoint in
            // A query lists them as a field.
            endpoint.parameters.remove("$include")
            let wanted = Set((names ?? []).map(\.rawValue))
            guard !wanted.isEmpty, let type = modelType as? any RESTRecord.Type else { return }
            endpoint.includes = type.restRecord.relations.filter { wanted.contains($0.name) }
            var asks = endpoint.includes.compactMap(\.include)
            while let first = asks.first {
                var words: [String] = []
                for ask in asks where ask.parameter == first.parameter && !words.contains(ask.word) {
                    words.append(ask.word)
                }
                try endpoint.includeParameters.add(first.parameter, words, style: first.style)
                asks.removeAll { $0.parameter == first.parameter }
            }
        }
    }
}
