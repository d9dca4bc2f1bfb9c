import RestGenRuntime

extension RESTModel {
    /// A copy with the fields in which `edited` differs from `original`; `edited` if they cannot be told apart.
    func merging(_ edited: Self, from original: Self) -> Self {
        if self == original { return edited }
        if edited == original { return self }
        return (try? Self(jsonValue: Self.merge(edited.jsonValue(), original.jsonValue(), into: jsonValue()) ?? .null))
            ?? edited
    }

    /// Objects past the depth to which a field's path goes in practice count as one value.
    private static func merge(_ edited: JSONValue?, _ original: JSONValue?, into base: JSONValue?, depth: Int = 0)
        -> JSONValue?
    {
        if edited == original { return base }
        guard depth < 16, let edited = edited?.object, var merged = base?.object else { return edited }
        let original = original?.object ?? JSONObject()
        for key in Set(edited.keys + original.keys) {
            merged[key] = merge(edited[key], original[key], into: merged[key], depth: depth + 1)
        }
        return .object(merged)
    }
}
