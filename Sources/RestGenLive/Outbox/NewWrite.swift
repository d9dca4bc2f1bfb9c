import Foundation
import RestGenRuntime

/// A write on its way into the outbox: what its types know is put down as data here.
struct NewWrite {
    var write: QueuedWrite
    /// By the strings that stand for them in the body.
    private(set) var files: [String: RESTFile] = [:]
    /// Whether an edit's fields have the same places in a create's body.
    private(set) var fitsDraft: Bool = false

    @MainActor private static var lastNumber: Int64 = 0

    private init<Model>(
        _ kind: OutboxEntry.Kind, key: any RESTValue, _ endpoint: RESTEndpoint, _ routes: RESTResourceRoutes<Model>,
        records: [Model]
    ) throws {
        var none: [String: RESTFile] = [:]
        write = QueuedWrite(
            id: UUID().uuidString, kind: kind.rawValue, resource: "\(Model.self)",
            typeName: _mangledTypeName(Model.self),
            scope: routes.scope, key: key.restText, call: try StoredCall(endpoint, files: &files),
            read: kind == .delete ? nil : try routes.sample(.read, key: key).map { try StoredCall($0, files: &none) },
            record: records.first.flatMap(WireCoding.storable) ?? .null,
            parents: records.flatMap(Model.restParents).map { ["\($0.type)", $0.key.restText] },
            idempotencyKey: UUID().uuidString)
    }

    /// `key` is that of a create which this one corrects.
    @MainActor init<Model: RESTResource>(
        creating draft: any RESTDraft, routes: RESTResourceRoutes<Model>, key kept: Model.Key? = nil
    ) throws {
        let (endpoint, chosen) = (try routes.createEndpoint(draft: draft), RecordName.key(in: draft, of: Model.self))
        // A file is not part of what is shown, since it could be too large to hold.
        let (tree, files) = try WireCoding.tree(draft, recipe: nil)
        let shown = JSONObject(
            (tree.object ?? [:]).filter { !$0.value.scalarTexts.contains { files[$0] != nil } }.map {
                ($0.key, $0.value)
            })
        guard let key = chosen ?? kept ?? Self.provisionalKey(), let name = Model.restKeyName,
            let record = try Model.restStandIn?.updated(with: tree.object == nil ? tree : .object(shown)).restSetting(
                name, to: key)
        else {
            throw RESTError(
                .invalidRequest, "a \(Model.self) cannot be shown before the server has made it, so it cannot be queued"
            )
        }
        try self.init(.create, key: key, endpoint, routes, records: [record])
        (write.isProvisional, write.keyPath) = (
            chosen == nil, Model.restPath(of: name, recipe: endpoint.replyRecipe)?.description
        )
    }

    init<Model>(
        updating key: any RESTValue, from old: Model, to new: Model, by endpoint: RESTEndpoint,
        routes: RESTResourceRoutes<Model>
    ) throws {
        guard !endpoint.cannotRead else {
            throw RESTError(
                .invalidRequest,
                "the update could erase what it does not name, and \(Model.self) has no 'get' to read that first")
        }
        try self.init(.update, key: key, endpoint, routes, records: [old, new])
        write.patch = endpoint.sentPatch ?? [:]
        let recipe = routes.sample(.read, key: key)?.replyRecipe
        let (base, mine) = (
            try WireCoding.tree(old, recipe: recipe, collectsFiles: false).json,
            try WireCoding.tree(new, recipe: recipe, collectsFiles: false).json
        )
        let stored = WireCoding.storable(new)
        func add(_ name: String, _ path: JSONPath, sentAt: JSONPath?, shownAt: JSONPath) {
            // The cache has no secret fields, so their old values may be unknown.
            let isSecret = (mine[path] ?? .null).isNull ? write.record[shownAt] == nil : stored?[shownAt] == nil
            write.changes.append(
                QueuedWrite.Change(
                    name: name, path: path.description, sentAt: sentAt?.description, shownAt: shownAt.description,
                    base: isSecret ? .null : base[path] ?? .null, mine: mine[path] ?? .null,
                    isBlind: isSecret ? true : nil))
        }
        var declared: Set<JSONPath.Step> = []
        for name in Model.restNames {
            guard let shownAt = Model.restPath(of: name) else { continue }
            let (path, sentAt) = (
                Model.restPath(of: name, recipe: recipe) ?? shownAt,
                endpoint.bodyType?.restPath(of: name, recipe: endpoint.replyRecipe)
            )
            declared.formUnion(shownAt.steps.prefix(1))
            if sentAt != nil, old.restValue(of: name) != new.restValue(of: name) {
                add(name, path, sentAt: sentAt, shownAt: shownAt)
            }
        }
        for (key, _) in write.patch.object ?? [:] where !declared.contains(.key(key)) {
            add(key, JSONPath(key: key), sentAt: JSONPath(key: key), shownAt: JSONPath(key: key))
        }
        let (create, draft) = (routes.sample(.create, key: key), routes.draftType as? any RESTModel.Type)
        fitsDraft =
            create != nil && create?.replyRecipe == nil && endpoint.replyRecipe == nil
            && write.changes.allSatisfy {
                draft?.restPath(of: $0.name)?.description == $0.sentAt && $0.name != Model.restKeyName
            }
    }

    init<Model>(deleting key: any RESTValue, _ record: Model?, routes: RESTResourceRoutes<Model>) throws {
        try self.init(.delete, key: key, routes.deleteEndpoint(key: key), routes, records: record.map { [$0] } ?? [])
    }

    /// A value that no server gives and no text holds by chance. Numbers are negative, and grow away from zero.
    @MainActor private static func provisionalKey<Key>() -> Key? {
        lastNumber = max(lastNumber + 1, Int64(Date().timeIntervalSince1970 * 1000) * 1000 + .random(in: 0..<1000))
        if Key.self == Int64.self { return -lastNumber as? Key }
        // Int has 32 bits on some watches.
        if Key.self == Int.self {
            return (Int(exactly: -lastNumber) ?? Int(-1_000_000_000 - lastNumber % 1_000_000_000)) as? Key
        }
        return Key.self == UUID.self ? UUID() as? Key : "pending-\(UUID().uuidString)" as? Key
    }
}
