import RestGenJSON
import RestGenWire

/// What the schema says is at one place of a body.
indirect enum Layout: Sendable {
    /// The recipe applies to the innermost object.
    case shape(Shape, recipe: String? = nil)
    case object(Members)
    /// A list whose items have types of their own, by an index that may count from the end.
    case tuple([Int: Layout])

    /// A value at a path.
    struct Entry {
        var steps: ArraySlice<JSONPath.Step>
        let layout: Layout
        var naming: XMLNaming = XMLNaming()
    }

    static let untyped: Layout = .shape(.scalar(.json))

    /// What holds each entry at its path. Of entries at one place the first counts, and hides those inside it.
    init(_ entries: [Entry], extra: Shape? = nil, style: XMLStyle) {
        if let whole = entries.first(where: \.steps.isEmpty) {
            self = whole.layout
            return
        }
        var (order, groups) = ([JSONPath.Step](), [JSONPath.Step: [Entry]]())
        for var entry in entries {
            let step = entry.steps.removeFirst()
            if groups[step] == nil { order.append(step) }
            groups[step, default: []].append(entry)
        }
        var (members, items) = ([Members.Member](), [Int: Layout]())
        for step in order {
            let group = groups[step] ?? []
            let layout = Layout(group, style: style)
            switch step {
            case .index(let index): items[index] = layout
            case .key(let key):
                let naming = group.first(where: \.steps.isEmpty)?.naming ?? XMLNaming()
                members.append(.init(key: key, layout: layout, naming: style.settling(naming, key: key)))
            }
        }
        self = items.isEmpty ? .object(Members(members, extra: extra)) : .tuple(items)
    }

    var isOptional: Bool {
        switch self {
        case .shape(let shape, _): shape.isOptional
        // A null on the way is read as a null at the end.
        case .object, .tuple: true
        }
    }

    var isList: Bool {
        switch self {
        case .shape(let shape, _): shape.isList
        case .tuple: true
        case .object: false
        }
    }

    func item(_ index: Int, of count: Int) -> Layout {
        if case .tuple(let items) = self { return items[index] ?? items[index - count] ?? .untyped }
        guard case .shape(let shape, let recipe) = self, case .list(let item) = shape.unwrapped else { return .untyped }
        return .shape(item, recipe: recipe)
    }
}
