import RestGenJSON

extension TransformChain {
    /// A value that a step cannot read.
    struct Refusal: Error {
        let message: String
    }

    /// What `wire` becomes, in the wire form of the field's own type; nil if that takes the user's Swift.
    func read(_ wire: JSONValue) throws(Refusal) -> JSONValue? {
        var value = wire
        for step in steps {
            if case .custom = step.transformer.kind { return nil }
            value = try step.read(value, through: step.lifts[...])
        }
        return value
    }

    /// Whether `""` stands for nil, whatever the type that other text must have.
    var readsEmptyAsNull: Bool {
        if case .builtIn(.emptyAsNull)? = steps.first?.transformer.kind { true } else { false }
    }
}

extension TransformChain.Step {
    /// Nil for a transformer that is written in Swift.
    package var codec: Codec? {
        switch transformer.kind {
        case .builtIn(let builtIn): Codec.named.first { $0.name == builtIn.rawValue }?.codec
        case .date(let format): output == .scalar(.date) ? .day(format: format) : .instant(format: format)
        case .map(let pairs): .table(pairs.map { Codec.Pair(wire: $0.wire, value: $0.value) })
        case .custom: nil
        }
    }

    fileprivate func read(
        _ value: JSONValue, through lifts: ArraySlice<TransformChain.Lift>
    ) throws(TransformChain.Refusal) -> JSONValue {
        switch (lifts.first, value) {
        case (_, .null):
            return .null
        case (.list, .array(let items)):
            var results: [JSONValue] = []
            for item in items { results.append(try read(item, through: lifts.dropFirst())) }
            return .array(results)
        case (.map, .object(let members)):
            var results = JSONObject()
            for (key, member) in members { results[key] = try read(member, through: lifts.dropFirst()) }
            return .object(results)
        case (.optional, _):
            return try read(value, through: lifts.dropFirst())
        default:
            if let result = codec?.read(value) { return result }
            throw TransformChain.Refusal(message: "the transformer \(transformer.name.quoted) cannot read \(value)")
        }
    }
}
