import RestGenJSON
import RestGenSchema

/// Spells transformer chains, and declares the schema's own transformers once for each pair of types they are used at.
struct TransformerNames {
    private struct Use: Hashable {
        let name: String
        let input: TypeReference
        let output: TypeReference

        init(_ name: String, _ input: TypeReference, _ output: TypeReference) {
            (self.name, self.input, self.output) = (name, input, output)
        }
    }

    private let names: SwiftNames
    private var declared: [(use: Use, transformer: Transformer, name: String)] = []
    private var identifiers: [Use: String] = [:]

    init(names: SwiftNames) {
        self.names = names
        var uses: [String: [Use: Transformer]] = [:]
        for step in Self.chains(in: names.api).flatMap(\.steps) where step.transformer.location != nil {
            uses[step.transformer.name, default: [:]][Use(step.transformer.name, step.input, step.output)] =
                step.transformer
        }
        let all = names.api.transformers
        let requests = all.map { NameScope.Request(name: $0.name, location: $0.location ?? names.api.location) }
        let bases = names.assign(requests, reserved: ReservedNames.anyMember)
        var scope = NameScope(reserved: Set(bases))
        for (transformer, base) in zip(all, bases) {
            let found = (uses[transformer.name] ?? Self.unused(transformer)).sorted {
                type(of: $0.key) < type(of: $1.key)
            }
            for (use, typed) in found {
                let name =
                    found.count == 1 ? base : scope.claim(base + Identifier.upperCamel(names.spelling(use.output)))
                declared.append((use, typed, name))
                identifiers[use] = name
            }
        }
    }

    /// The contexts of the transformers that the schema defines, and of those that the user writes in Swift.
    var declarations: (defined: [TemplateValue], registered: [TemplateValue]) {
        var result: (defined: [TemplateValue], registered: [TemplateValue]) = ([], [])
        for (use, transformer, name) in declared {
            let context: TemplateValue = [
                "name": .string(Identifier.escaped(name)), "type": .string(type(of: use)),
                "doc": DocComment(transformer.doc).context, "value": .string(value(of: transformer, use)),
            ]
            if case .custom = transformer.kind {
                result.registered.append(context)
            } else {
                result.defined.append(context)
            }
        }
        return result
    }

    func expression(_ chain: TransformChain) -> String {
        let steps = chain.steps.map { step in
            var (text, isOptional) = (expression(step), step.output.isOptional)
            for lift in step.lifts.reversed() {
                switch lift {
                case .optional: text += isOptional ? ".acceptingNull" : ".optional"
                case .list: text += ".list"
                case .map: text += ".map"
                }
                isOptional = lift == .optional
            }
            return text
        }
        return steps.dropFirst().reduce(steps.first ?? "") { "\($0).then(\($1))" }
    }

    /// The chain of a parameter, whose type may have been made optional after the chain was checked.
    func expression(for parameter: Parameter) -> String? {
        parameter.transform.map { chain in
            let needsLift = parameter.type.isOptional && chain.steps.last?.liftedOutput.isOptional == false
            return expression(chain) + (needsLift ? ".optional" : "")
        }
    }

    private func expression(_ step: TransformChain.Step) -> String {
        let use = Use(step.transformer.name, step.input, step.output)
        guard step.transformer.isBuiltIn, let builtIn = step.codec else {
            return "\(names.types.transformers).\(Identifier.escaped(identifiers[use] ?? use.name))"
        }
        let plain = "RESTTransformer.\(use.name)"
        switch builtIn {
        case .intString: return "\(type(of: use)).intString"
        case .emptyAsNull where step.input != .scalar(.string): return "\(plain)(\(names.spelling(step.input)).self)"
        case .epochSeconds where step.input != .scalar(.double),
            .epochMilliseconds where step.input != .scalar(.double):
            return "RESTTransformer<\(names.spelling(step.input)), Double>.wholeNumber.then(\(plain))"
        default: return plain
        }
    }

    private func type(of use: Use) -> String {
        "RESTTransformer<\(names.spelling(use.input)), \(names.spelling(use.output))>"
    }

    private func value(of transformer: Transformer, _ use: Use) -> String {
        switch transformer.kind {
        case .custom: return ".registered(\(StringLiteral.quoted(transformer.name)))"
        case .codec(.day(let format)), .codec(.instant(let format)):
            return ".\(use.output == .scalar(.date) ? "date" : "dateTime")(\(StringLiteral.quoted(format)))"
        case .codec(.table(let pairs)):
            let (literal, location) = (ValueLiteral(names: names), transformer.location ?? names.api.location)
            let rows = pairs.map {
                "(\(literal.expression(for: $0.wire, as: use.input, at: location)), "
                    + "\(literal.expression(for: $0.value, as: use.output, at: location)))"
            }
            return rows.count < 4
                ? ".table([\(rows.joined(separator: ", "))])"
                : ".table([\n\(rows.map { "        \($0),\n" }.joined())    ])"
        case .codec: return "." + transformer.name
        }
    }

    /// A transformer that no field uses is still declared, for recipes that are built at run time, if its types are plain.
    private static func unused(_ transformer: Transformer) -> [Use: Transformer] {
        switch transformer.kind {
        case .custom(let wire, let swift):
            return [Use(transformer.name, wire, swift): transformer]
        case .codec(.day):
            return [Use(transformer.name, .scalar(.string), .scalar(.date)): transformer]
        case .codec(.instant):
            return [Use(transformer.name, .scalar(.string), .scalar(.datetime)): transformer]
        case .codec(.table(let pairs)):
            return [Use(transformer.name, common(pairs.map(\.wire)), common(pairs.map(\.value))): transformer]
        case .codec:
            return [:]
        }
    }

    private static func common(_ values: [JSONValue]) -> TypeReference {
        if values.allSatisfy({ $0.string != nil }) { return .scalar(.string) }
        if values.allSatisfy({ $0.bool != nil }) { return .scalar(.bool) }
        return .scalar(values.allSatisfy { $0.int != nil } ? .int : .json)
    }

    private static func chains(in api: API) -> [TransformChain] {
        var chains: [TransformChain] = []
        for case .object(let object) in api.types.map({ $0.definition }) {
            chains += object.fields.compactMap { $0.transform }
            for recipe in object.recipes { chains += recipe.mappings.compactMap { $0.transform } }
        }
        for route in api.allRoutes { chains += (route.query + route.headerParameters).compactMap { $0.transform } }
        for resource in api.resources { chains += resource.listQuery.parameters.compactMap { $0.transform } }
        for resource in api.resources { chains += resource.listQuery.filters.compactMap { $0.transform } }
        return chains
    }
}
