/// What a write needs in order to change no more, and no less, than its body says.
struct RecordWrite: Sendable {
    /// The route that reads the record.
    var get: (any RESTEndpointRoute)?
    /// Whether the server takes the body for all of the record.
    var replacesRecord: Bool = false
    /// Whether the server refuses keys that the body does not declare.
    var isClosed: Bool = false
    /// The fields whose stored null is not sent back, by Swift name.
    var omittedWhenNull: [String] = []
    /// Whether the body is the difference of two models, whose nested values may lack what the schema does not know.
    var isEdit: Bool = false
    /// The fields that are written as null when they are nil, by Swift name.
    var cleared: [String] = []
    /// The record as it is on the wire, once it has been read.
    var stored: JSONValue?

    /// The body as a tree in which each file is a unique string, which is its key in `files`. Nil if it is just the value.
    func tree<Body: RESTModel>(of body: Body, recipe: AnyRecipe?, collectsFiles: Bool) throws -> (
        json: JSONValue, files: [String: RESTFile]
    )? {
        guard stored != nil || !cleared.isEmpty else { return nil }
        let plan = recipe?.plan(for: Body.self) ?? Body.plan
        return try WireWriter.run(collectsFiles: collectsFiles) { writer in
            var json = try ModelCoder(plan: plan).tree(body, &writer)
            for path in plan.fields.filter({ cleared.contains($0.name) }).compactMap(\.path) where json[path] == nil {
                json.set(.null, at: path)
            }
            guard let stored else { return (json, writer.files ?? [:]) }
            let whole = try plan.tree(body, over: stored, isPatch: true, &writer)
            guard let members = whole.object, !replacesRecord || isClosed || !(body is any RESTPatch) else {
                return (whole, writer.files ?? [:])
            }
            // A body of the document's own has only some of the record's keys.
            let omitted = plan.fields.filter { omittedWhenNull.contains($0.name) }.compactMap(\.path)
            let sent = members.filter {
                !($0.value.isNull && omitted.contains(JSONPath(key: $0.key)))
                    && (json[$0.key] != nil || replacesRecord && plan.root.keys.contains($0.key))
            }
            return (.object(JSONObject(sent.map { ($0.key, $0.value) })), writer.files ?? [:])
        }
    }
}

/// For generated code alone.
extension RESTEndpoint {
    /// Names the route that reads the record that this one changes.
    @_spi(Generated) public func reading(_ get: any RESTEndpointRoute) -> RESTEndpoint {
        with { $0.recordWrite.get = get }
    }

    /// Says that the server takes the body for all of the record, so that the rest must be read and sent along.
    @_spi(Generated) public func replacesRecord() -> RESTEndpoint { with { $0.recordWrite.replacesRecord = true } }

    /// Like `replacesRecord`, for a server that takes no keys but those of the body's type.
    @_spi(Generated) public func replacesFields(omittingNull fields: [String]) -> RESTEndpoint {
        replacesRecord().with { ($0.recordWrite.isClosed, $0.recordWrite.omittedWhenNull) = (true, fields) }
    }

    /// Names the fields that are sent as null when they are nil.
    @_spi(Generated) public func clearing(_ fields: String...) -> RESTEndpoint {
        with { $0.recordWrite.cleared = fields }
    }

    /// The update that turns `old` into `new`; nil if it would send nothing.
    static func editing<Patch: RESTPatch>(
        _ old: Patch.Resource, to new: Patch.Resource, by route: (Patch) -> any RESTEndpointRoute
    ) throws -> RESTEndpoint? {
        let nothing = try Patch(from: old, to: old)
        let patch = try Patch(editing: old, to: new, recipe: route(nothing).endpoint.anyRecipe)
        return patch == nothing ? nil : route(patch).endpoint.with { $0.recordWrite.isEdit = true }
    }

    /// Whether sending the body as it is could erase something.
    var readsFirst: Bool {
        guard effect?.kind == .update, recordWrite.stored == nil, let body = body?.value as? any RESTModel else {
            return false
        }
        guard !recordWrite.replacesRecord, let patch = body as? any RESTPatch else { return recordWrite.replacesRecord }
        let risk = patch.risksErasing(recipe: anyRecipe)
        // Without a read, an object that the app has itself put in a patch is what it wants stored.
        return risk.inArray || risk.inObject && (recordWrite.get != nil || recordWrite.isEdit)
    }
}

extension RESTPatch {
    fileprivate func risksErasing(recipe: AnyRecipe?) -> (inObject: Bool, inArray: Bool) {
        let lossy = Set(Resource.plan.fields.filter(\.access.canMiss).map(\.name))
        return (recipe?.plan(for: Self.self) ?? Self.plan).risksErasing(self, lossy: lossy)
    }
}
