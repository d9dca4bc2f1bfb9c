/// What a call does to the records of its `model`, so that a live store can follow it. For generated code alone.
extension RESTEndpoint {
    /// Says that the reply holds a record, or a list of them.
    @_spi(Generated) public func reads(_ key: (any RESTValue)? = nil) -> RESTEndpoint { doing(.read, key) }

    /// Says that the call makes a record.
    @_spi(Generated) public func creates() -> RESTEndpoint { doing(.create, nil) }

    /// Says that the call changes the record of this key.
    @_spi(Generated) public func updates(_ key: (any RESTValue)? = nil) -> RESTEndpoint { doing(.update, key) }

    /// Says that the call deletes the record of this key.
    @_spi(Generated) public func deletes(_ key: (any RESTValue)? = nil) -> RESTEndpoint { doing(.delete, key) }

    /// Says that the reply to a write is something other than the record.
    @_spi(Generated) public func repliesWithoutRecord() -> RESTEndpoint {
        with { $0.effect?.repliesWithRecord = false }
    }

    /// The endpoint for a store's own load, whose reply it takes for itself.
    package var unreported: RESTEndpoint { with { ($0.effect, $0.givesRecords) = (nil, recordType != nil) } }

    /// The resource, if the reply is one of its records or a list of them.
    var recordType: (any RESTRecord.Type)? {
        givesRecords || effect?.repliesWithRecord == true && effect?.kind != .delete
            ? modelType as? any RESTRecord.Type : nil
    }

    /// The types of the children that its body carries.
    var nestedTypes: [any RESTRecord.Type] {
        guard let sent = body?.value as? any RESTResourceBody, let type = modelType as? any RESTRecord.Type else {
            return []
        }
        return type.restRecord.relations.filter { $0.attributes.flatMap(sent.restValue) != nil }.map(\.type)
    }

    /// The values that it has for a resource's placeholders; nil if it lacks any.
    package func scope(of type: any RESTRecord.Type) -> [String]? {
        let names = type.restRecord.scope
        let values = names.compactMap { template.values[$0] }
        return values.count == names.count ? values : nil
    }

    /// Whether it is a resource's `get`, with no parameter that could leave fields out.
    package var readsWholeRecord: Bool {
        effect?.kind == .read && parameters.fields.isEmpty
            && (effect?.key != nil || !(modelType is any RESTResource.Type))
    }

    package var replyRecipe: AnyRecipe? { anyRecipe }

    /// What a patch in the body sets, as the standard recipe has it.
    package var sentPatch: JSONValue? { try? (body?.value as? any RESTPatch)?.jsonValue() }

    /// The method, path and query, which tell one thing to load from another.
    package var identity: String {
        "\(method) \(portNumber ?? 0) \(path)?\(template.query)&\(parameters.urlEncoded)\(includes.map(\.name).map { "&" + $0 }.joined()) \(headers.map { $0 })"
    }

    private func doing(_ kind: Delivery.Kind, _ key: (any RESTValue)?) -> RESTEndpoint {
        with { $0.effect = Delivery.Effect(kind: kind, key: key) }
    }
}
