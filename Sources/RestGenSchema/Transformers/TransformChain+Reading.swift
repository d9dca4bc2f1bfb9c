import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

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
            if let result = convert(value) { return result }
            throw TransformChain.Refusal(message: "the transformer \(transformer.name.quoted) cannot read \(value)")
        }
    }

    private func convert(_ value: JSONValue) -> JSONValue? {
        let text = value.string ?? ""
        switch transformer.kind {
        case .builtIn(.epochSeconds): return value.double.flatMap(Self.instant)
        case .builtIn(.epochMilliseconds): return value.double.flatMap { Self.instant($0 / 1000) }
        case .builtIn(.decimalString): return JSONNumber(text: text).flatMap { $0.decimal == nil ? nil : .number($0) }
        case .builtIn(.intString): return Int64(text).map { .number(JSONNumber($0)) }
        case .builtIn(.doubleString): return Double(text).flatMap { JSONNumber($0) }.map(JSONValue.number)
        case .builtIn(.intBool): return value.int == 0 || value.int == 1 ? .bool(value.int == 1) : nil
        case .builtIn(.emptyAsNull): return value.string == "" ? .null : value
        case .builtIn(.commaList):
            return .array(
                text.split(separator: ",", omittingEmptySubsequences: text.isEmpty).map { .string(String($0)) })
        case .builtIn(.base64url):
            let standard = String(text.map { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 })
            let padded = standard + String(repeating: "=", count: (4 - standard.utf8.count % 4) % 4)
            return Data(base64Encoded: padded) == nil ? nil : .string(padded)
        case .date(let format):
            let pattern = try? DatePattern(format)
            let result =
                output == .scalar(.date)
                ? pattern?.day(from: text)?.description : pattern?.timestamp(from: text)?.description
            return result.map(JSONValue.string)
        case .map(let pairs): return pairs.first { $0.wire == value }?.value
        case .custom: return nil
        }
    }

    private static func instant(_ seconds: Double) -> JSONValue? {
        Timestamp(Date(timeIntervalSince1970: seconds)).map { .string($0.description) }
    }
}
