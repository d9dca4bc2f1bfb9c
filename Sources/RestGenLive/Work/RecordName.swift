import RestGenRuntime

struct RecordScope: Hashable {
    let placeholders: [String]
    let client: ClientIdentity
}

/// Which record a change is about, or points to.
struct RecordName: Hashable {
    let type: ObjectIdentifier
    var scope: RecordScope?
    let key: AnyHashable

    /// The name as a foreign key gives it.
    var unscoped: RecordName { RecordName(type: type, key: key) }

    /// The parents that a record or a draft points to.
    static func parents(in value: (any RESTModel)?, of model: any RESTRecord.Type) -> [RecordName] {
        model.restParents(of: value).map { RecordName(type: ObjectIdentifier($0.type), key: $0.key.erased) }
    }

    /// The key that a draft holds, where the client chooses it and not the server.
    static func key<Model: RESTResource>(in draft: (any RESTDraft)?, of model: Model.Type) -> Model.Key? {
        Model.restName(of: Model.restKeyPath).flatMap { draft?.restValue(of: $0)?.base as? Model.Key }
    }
}

extension RESTValue {
    fileprivate var erased: AnyHashable { self }
}
