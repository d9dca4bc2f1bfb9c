import RestGenSchema

/// Names the variants of one union that no tag names.
struct VariantNames {
    private var taken: Set<String>

    init(taken: [String] = []) { self.taken = Set(taken) }

    mutating func claim(_ name: String) -> String {
        let words = Words.split(name)
        let base = (words.first?.lowercased() ?? "value") + words.dropFirst().map(Words.capitalized).joined()
        var (candidate, number) = (base, 1)
        while !taken.insert(candidate).inserted {
            number += 1
            candidate = base + String(number)
        }
        return candidate
    }

    static func suggestion(for type: ImportedType) -> String {
        switch type.form {
        case .scalar(let name), .enumeration(let name), .object(let name), .union(let name): name
        case .free, .fallback: "json"
        case .list(let item): Inflector.plural(suggestion(for: item))
        case .map: "map"
        }
    }

    /// - Parameter shared: The properties that every object of the union has, and which so say nothing.
    static func suggestion(for schema: Node, shared: Set<String>, reader: ShapeReader) -> String {
        let view = reader.view(of: schema)
        if let component = view.component { return component.name }
        if let values = view.shape.values {
            guard values.count == 1, let text = values[0].text else { return "choice" }
            return text.isEmpty ? "empty" : text
        }
        switch view.shape.kind {
        case .scalar(let name): return name
        case .list(let item?):
            let item = reader.view(of: item)
            return (item.component?.name ?? item.shape.scalar).map(Inflector.plural) ?? "list"
        case .list, .tuple: return "list"
        case .map: return "map"
        default: break
        }
        if let title = view.ownKeywords["title"]?.text, (1...5).contains(Words.split(title).count) { return title }
        let own = (view.shape.properties ?? []).filter { !shared.contains($0.name) }
        return (own.first(where: \.isRequired) ?? own.first)?.name ?? "object"
    }
}
