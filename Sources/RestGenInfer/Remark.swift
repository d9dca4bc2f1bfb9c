import RestGenJSON
import RestGenSchema

/// Something about a member of the samples that the schema leaves out or reads otherwise than it is written.
struct Remark {
    let key: String
    /// One of the member's values, by which its place is found.
    let value: JSONValue
    /// Words that follow the key.
    let message: String

    /// A warning for each different remark, at the first member that has its key and value.
    static func warnings(for remarks: [Remark], in samples: [Sample]) -> [Diagnostic] {
        var seen: Set<[String]> = []
        var pending = Dictionary(grouping: remarks.filter { seen.insert([$0.key, $0.message]).inserted }, by: \.key)
        var warnings: [Diagnostic] = []
        for sample in samples where !pending.isEmpty {
            sample.source.forEachJSONMember { key, place, _, reader in
                var reader = reader
                guard let candidates = pending[key], let text = try? reader.value().description else { return }
                let others = candidates.filter { $0.value.description != text }
                pending[key] = others.isEmpty ? nil : others
                for remark in candidates where remark.value.description == text {
                    warnings.append(Diagnostic(.warning, "'\(key.printable)' \(remark.message)", at: place()))
                }
            }
        }
        return warnings
    }
}
