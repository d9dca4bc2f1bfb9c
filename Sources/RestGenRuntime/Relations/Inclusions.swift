import Foundation

/// What tells one record from all others of a client.
package struct RecordAddress: Hashable, Sendable {
    package let type: ObjectIdentifier
    package let scope: [String]
    package let key: String

    package init(_ type: any RESTRecord.Type, scope: [String], key: String) {
        (self.type, self.scope, self.key) = (ObjectIdentifier(type), scope, key)
    }
}

/// One relation of one record.
struct LinkName: Hashable, Sendable {
    let owner: RecordAddress
    let relation: String
}

/// The related records that one reply has brought along.
package struct Inclusions: Sendable {
    package struct Link: Sendable {
        package let owner: RecordAddress
        package let relation: RESTRelation
        package let members: [RecordCopy]
    }

    package var links: [Link] = []
    /// Those that are embedded without having been asked for.
    package var embedded: [RecordCopy]

    package init(embedded: [RecordCopy] = []) { self.embedded = embedded }
}

/// Finds what a reply has of each relation that was asked for.
struct InclusionReader {
    private let relation: RESTRelation
    private let include: RESTRelation.Include
    private let scope: [String]
    private let recipe: AnyRecipe?
    private let hasList: Bool
    /// Those beside the data, by their keys and by their foreign keys.
    private var beside: [String: RecordCopy] = [:]
    private var children: [String: [RecordCopy]] = [:]

    init?(_ relation: RESTRelation, root: JSONValue, endpoint: RESTEndpoint) {
        guard let include = relation.include, let scope = endpoint.scope(of: relation.type) else { return nil }
        (self.relation, self.include, self.scope, recipe) = (relation, include, scope, endpoint.anyRecipe)
        let listed = include.beside.flatMap { root[$0] }
        hasList = listed != nil
        for copy in (listed?.array ?? listed?.object?.values ?? []).compactMap(copy) {
            guard beside.updateValue(copy, forKey: copy.key.restText) == nil, case .children = relation.kind,
                holds(for: copy.json, of: relation.type, recipe: nil),
                let parent = relation.type.restPath(of: relation.key).flatMap({ copy.json[$0]?.scalarText })
            else { continue }
            children[parent, default: []].append(copy)
        }
    }

    /// Nil unless all of them have come. Where a record stands in the place of its key, the key is put back.
    func members(of record: inout JSONValue, _ type: any RESTRecord.Type) -> [RecordCopy]? {
        var keyPath: JSONPath?
        switch relation.kind {
        case .parent, .keys:
            guard holds(for: record, of: type, recipe: recipe) else { return nil }
            keyPath = type.restPath(of: relation.key, recipe: recipe)
        case .children where record[include.path] == nil:
            return hasList ? type.restWireKey(in: record, recipe: recipe)?.scalarText.map { children[$0] ?? [] } : nil
        case .children, .through: break
        }
        guard let found = record[include.path] ?? keyPath.flatMap({ record[$0] }) else { return nil }
        // Some servers wrap an embedded list as they do any other.
        let items = found.array ?? (copy(found) == nil ? found["data"]?.array : nil) ?? (found.isNull ? [] : [found])
        let members = items.compactMap { $0.object == nil ? key($0).flatMap { beside[$0.restText] } : copy($0) }
        if let keyPath, items.contains(where: { $0.object != nil }), keyPath == include.path || record[keyPath] == nil {
            let keys = items.compactMap { $0.object == nil ? $0 : relation.type.restWireKey(in: $0, recipe: nil) }
            if case .keys = relation.kind {
                record.set(.array(keys), at: keyPath)
            } else if let key = keys.first {
                record.set(key, at: keyPath)
            }
        }
        return members.count == items.count ? members : nil
    }

    private func holds(for child: JSONValue, of type: any RESTRecord.Type, recipe: AnyRecipe?) -> Bool {
        relation.condition.map { field, word in
            type.restPath(of: field, recipe: recipe).flatMap { child[$0] }?.scalarText == word
        } ?? true
    }

    private func copy(_ json: JSONValue) -> RecordCopy? {
        relation.type.restKey(in: json, recipe: nil).map {
            RecordCopy(type: relation.type, scope: scope, key: $0, json: json, isIncluded: true)
        }
    }

    private func key(_ json: JSONValue) -> (any RESTValue)? { json.scalarText.flatMap(relation.type.restKey(spelled:)) }
}

extension RESTClient {
    /// Keeps, and tells the live stores of, the records that a reply holds beside its own.
    func takeRelated(from exchange: inout Exchange) {
        let endpoint = exchange.endpoint
        guard exchange.response.isSuccess, let type = endpoint.recordType else { return }
        let embeds = state.isObserved && Embedding.isPossible(in: type)
        guard embeds || !endpoint.includes.isEmpty || related.concerns(type),
            var root = try? JSONValue(json: exchange.response.json), let data = root[endpoint.itemsPath]
        else { return }
        var (records, found) = (data.array ?? [data], Inclusions())
        let scope = endpoint.scope(of: type) ?? []
        let owners = records.map {
            type.restKey(in: $0, recipe: endpoint.anyRecipe).map { RecordAddress(type, scope: scope, key: $0.restText) }
        }
        for relation in endpoint.includes {
            guard let reader = InclusionReader(relation, root: root, endpoint: endpoint) else { continue }
            for (index, owner) in owners.enumerated() {
                guard let members = reader.members(of: &records[index], type), let owner else { continue }
                found.links.append(Inclusions.Link(owner: owner, relation: relation, members: members))
            }
        }
        if case let changed = data.array == nil ? records[0] : .array(records), !found.links.isEmpty, changed != data {
            root.set(changed, at: endpoint.itemsPath)
            exchange.response.translation = Result { try root.jsonData() }
        }
        related.note(
            zip(owners, records).compactMap { owner, json in owner.map { ($0, endpoint.anyRecipe == nil ? json : nil) }
            }, found.links, at: exchange.started)
        if embeds {
            found.embedded = records.flatMap { Embedding.copies(in: $0, of: type, recipe: endpoint.anyRecipe) }
        }
        deliver(found, from: exchange)
    }
}
