import RestGenJSON

extension ValueChecker {
    mutating func check(_ value: JSONValue, as union: Blueprint.Union, _ type: Int, tags: [String]) throws
        -> CheckedValue
    {
        let names = union.variants.map(\.name)
        // Inside a variant on trial nothing is kept as unknown, or that variant would fit every value.
        let keepsUnknown = reader == .client && trial == nil
        // Only an object can carry a tag, so any other variant of a tagged union is chosen by its fit.
        guard let tag = union.tag, value.object != nil else {
            guard let best = try choice(for: value, among: union, type, tags: tags) else {
                return keepsUnknown ? .plain(value) : fail(.noVariant(names))
            }
            trial?.keysRead += best.keysRead
            trial?.enums += best.enums
            return best.value
        }
        guard let word = value[tag] else { return keepsUnknown ? .plain(value) : fail(.missingTag(tag)) }
        guard let index = names.firstIndex(of: word.string ?? word.description) else {
            return reader == .schema || trial != nil ? fail(.unknownTag(names), at: [.key(tag)]) : .plain(value)
        }
        trial?.keysRead += 1
        return .variant(index, tag: [tag: word], try check(value, as: union.variants[index].shape, tags: tags + [tag]))
    }

    private mutating func choice(for value: JSONValue, among union: Blueprint.Union, _ type: Int, tags: [String]) throws
        -> VariantTrial?
    {
        // Without these, the trials of nested unions would multiply, and one that is its own variant would never end.
        let place = VariantTrial.Place(path: path, type: type, tags: tags, respells: respelling != nil)
        if let known = choices[place], known.given == value { return known.best }
        choices[place] = (value, nil)
        let allowed = respelling
        defer { respelling = allowed }
        var best: VariantTrial?
        // A value is respelled only if it fits no variant as it stands.
        for attempted in allowed == nil ? [nil] : [nil, allowed] where best == nil {
            respelling = attempted
            best = VariantTrial.best(
                of: try union.variants.enumerated().compactMap { index, variant in
                    guard var fit = try attempt(value, as: variant.shape, tags: tags) else { return nil }
                    fit.value = .variant(index, tag: [:], fit.value)
                    return fit
                })
        }
        if trial == nil { choices = [:] } else { choices[place] = (value, best) }
        return best
    }
}
