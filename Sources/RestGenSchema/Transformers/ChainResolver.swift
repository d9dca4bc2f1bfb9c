import RestGenJSON

/// Type-checks a `transform`, working back from the field's type to the wire.
struct ChainResolver {
    let context: Context
    private var reporter: Reporter { context.reporter }

    /// The type of a field that leaves it to a hand-written transformer.
    func impliedType(_ node: Node?) -> TypeReference? {
        guard let name = (node?.items?.last ?? node)?.text else { return nil }
        guard let source = context.transformers[name] ?? nil else { return .unknown }
        if case .custom(_, let swift) = source.transformer.kind { return swift }
        return nil
    }

    /// The chain, and `type` itself or `unknown` if the two do not fit.
    func resolve(
        _ node: Node?, for type: TypeReference, at location: SourceLocation
    ) -> (type: TypeReference, chain: TransformChain?) {
        let types = TypeReader(context: context)
        guard let node, node.items?.isEmpty != true else {
            return (context.swiftTypes.isEmpty ? type : types.wireType(type, at: location), nil)
        }
        let names = node.items ?? [node]
        guard names.count <= Limits.depth else {
            reporter.error("a chain has at most \(Limits.depth) transformers", at: node.location)
            return (.unknown, nil)
        }
        let sources = names.compactMap(source)
        guard sources.count == names.count, !context.isUnknown(type) else { return (.unknown, nil) }
        switch chain(sources, for: type) {
        case .success(let chain):
            let wire = types.wireType(types.limited(chain.wireType, at: node.location), at: node.location)
            return context.isUnknown(wire) ? (.unknown, nil) : (type, chain)
        case .failure(let mismatch):
            let source = sources[mismatch.index]
            let user =
                mismatch.index + 1 < sources.count
                ? "\(sources[mismatch.index + 1].transformer.name.quoted) takes" : "the type is"
            if !context.isUnknown(mismatch.wanted), let gives = outputPhrase(source) {
                reporter.error(
                    "the transformer \(source.transformer.name.quoted) gives \(gives), but \(user) \(context.quoted(mismatch.wanted))",
                    at: names[mismatch.index].location)
            }
            return (.unknown, nil)
        }
    }

    /// The steps of `chain` that apply to one value of `type`, an item or the unwrapped whole of the field.
    func narrowing(_ chain: TransformChain?, to type: TypeReference) -> TransformChain? {
        let steps = (chain?.steps ?? []).filter { !$0.output.isOptional }
        var sources = steps.compactMap { context.transformers[$0.transformer.name] ?? nil }[...]
        while !sources.isEmpty {
            if case .success(let narrowed) = self.chain(Array(sources), for: type) { return narrowed }
            sources.removeFirst()
        }
        return nil
    }

    private struct Mismatch: Error {
        let index: Int
        let wanted: TypeReference
    }

    private func source(_ node: Node) -> TransformerSource? {
        guard let name = reporter.text(node, "a transformer's name") else { return nil }
        if let known = context.transformers[name] { return known }
        context.undefined("transformer", name, among: context.transformers.keys.sorted(), at: node.location)
        return nil
    }

    private func chain(_ sources: [TransformerSource], for type: TypeReference) -> Result<TransformChain, Mismatch> {
        var whole = context.api.resolved(type)
        var steps: [TransformChain.Step] = []
        for index in sources.indices.reversed() {
            var output = whole
            var lifts: [TransformChain.Lift] = []
            while true {
                if let (transformer, input) = fit(
                    sources[index], giving: output, after: index > 0 ? sources[index - 1] : nil)
                {
                    steps.append(
                        TransformChain.Step(transformer: transformer, input: input, output: output, lifts: lifts))
                    whole = input.wrapped(in: lifts)
                    break
                }
                guard let (container, inner) = output.peeled, lifts.count <= 2 * Limits.depth else {
                    return .failure(Mismatch(index: index, wanted: whole))
                }
                lifts.append(container)
                output = inner
            }
        }
        return .success(TransformChain(steps: steps.reversed(), wireType: whole))
    }

    /// The transformer and what it takes, if it can give exactly `output`.
    private func fit(
        _ source: TransformerSource, giving output: TypeReference, after previous: TransformerSource?
    ) -> (Transformer, input: TypeReference)? {
        var transformer = source.transformer
        var input: TypeReference?
        switch transformer.kind {
        case .codec(.day(let format)), .codec(.instant(let format)):
            transformer.kind = .codec(output == .scalar(.date) ? .day(format: format) : .instant(format: format))
            input = output == .scalar(.date) || output == .scalar(.datetime) ? .scalar(.string) : nil
        case .custom(let wire, let swift):
            input = context.api.resolved(swift) == output ? context.api.resolved(wire) : nil
        case .codec(.table(let pairs)):
            guard context.isWord(output), output != .scalar(.string) || Self.scalar(of: pairs.map(\.value)) == .string
            else { return nil }
            let values = source.rows.compactMap {
                ValueReader(context: context, subject: nil).value($0.value, as: output)
            }
            guard values.count == pairs.count else { return nil }
            transformer.kind = .codec(.table(zip(pairs, values).map { Codec.Pair(wire: $0.wire, value: $1) }))
            input = .scalar(Self.scalar(of: pairs.map(\.wire)))
        case .codec(let builtIn):
            input = self.input(of: builtIn, giving: output, after: previous)
        }
        return input.map { (transformer, $0) }
    }

    private func input(
        of builtIn: Codec, giving output: TypeReference, after previous: TransformerSource?
    ) -> TypeReference? {
        switch (builtIn, output) {
        case (.epochSeconds, .scalar(.datetime)), (.epochMilliseconds, .scalar(.datetime)):
            // An epoch takes any kind of number, so the step before it decides.
            switch previous?.transformer.kind {
            case .codec(.intString): return .scalar(.int64)
            case .custom(_, let swift) where swift == .scalar(.int) || swift == .scalar(.int64): return swift
            default: return .scalar(.double)
            }
        case (.decimalString, .scalar(.decimal)), (.intString, .scalar(.int)), (.intString, .scalar(.int64)),
            (.doubleString, .scalar(.double)), (.commaList, .list(.scalar(.string))), (.base64url, .scalar(.data)):
            return .scalar(.string)
        case (.intBool, .scalar(.bool)):
            return .scalar(.int)
        case (.emptyAsNull, .optional(let wrapped)):
            // What an earlier step has made of the text is no longer "", unless it is a string.
            guard previous == nil || wrapped == .scalar(.string) else { return nil }
            if case .enumeration(let values)? = context.definition(of: wrapped) {
                return values.isInteger ? nil : wrapped
            }
            guard case .scalar(let scalar) = wrapped, scalar != .file else { return nil }
            return scalar.jsonType == "string" || scalar == .decimal ? wrapped : nil
        default:
            return nil
        }
    }

    private static func scalar(of values: [JSONValue]) -> ScalarType {
        if values.allSatisfy({ $0.bool != nil }) { return .bool }
        if values.allSatisfy({ $0.int != nil }) { return .int }
        return values.allSatisfy { $0.number != nil } ? .double : .string
    }

    private func outputPhrase(_ source: TransformerSource) -> String? {
        switch source.transformer.kind {
        case .codec(.epochSeconds), .codec(.epochMilliseconds): "'datetime'"
        case .codec(.decimalString): "'decimal'"
        case .codec(.intString): "'int' or 'int64'"
        case .codec(.doubleString): "'double'"
        case .codec(.intBool): "'bool'"
        case .codec(.commaList): "'list<string>'"
        case .codec(.emptyAsNull): "an optional that is written as a string, such as 'string?'"
        case .codec(.base64url): "'data'"
        case .codec(.day), .codec(.instant): "'date' or 'datetime'"
        case .codec(.table(let pairs)):
            pairs.prefix(6).map(\.value.description).joined(separator: ", ") + (pairs.count > 6 ? ", ..." : "")
        case .custom(_, let swift): context.isUnknown(swift) ? nil : context.quoted(swift)
        }
    }
}
