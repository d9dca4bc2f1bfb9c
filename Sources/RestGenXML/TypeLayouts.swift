import RestGenJSON
import RestGenWire

/// The layout of every object of a blueprint, for the bodies that travel one way.
struct TypeLayouts: Sendable {
    /// A layout with its named type looked up.
    enum Form {
        case untyped, list
        case object(Members)
        case union([Variant], tag: String?)
        /// A scalar, an enum, or the spelling of a codec.
        case word(Shape)
    }

    struct Variant {
        /// The tag's values that choose it.
        let names: [String]
        let layout: Layout
    }

    let style: XMLStyle
    private let types: [Blueprint.Definition]
    private let objects: [[String?: Layout]]

    init(_ blueprint: Blueprint, style: XMLStyle, forRequests: Bool) {
        (self.style, types) = (style, blueprint.types)
        objects = blueprint.types.indices.map { type in
            guard let object = blueprint.object(type) else { return [:] }
            func layout(_ fields: [Blueprint.Field]) -> Layout {
                // A field that is only read can share its key with one that is only written.
                let travels = { (field: Blueprint.Field) in forRequests ? !field.isReadOnly : !field.isWriteOnly }
                let entries = (fields.filter(travels) + fields.filter { !travels($0) }).map { field in
                    let shape = travels(field) ? field.shape : .optional(field.shape.unwrapped)
                    return Layout.Entry(steps: field.path.steps[...], layout: .shape(shape), naming: field.xml)
                }
                return Layout(entries, extra: object.extra, style: style)
            }
            var layouts: [String?: Layout] = [nil: layout(object.fields)]
            for (name, fields) in object.recipes { layouts[name] = layout(fields) }
            return layouts
        }
    }

    /// A tuple in place of the type that names it; any other layout as it is.
    func expanded(_ layout: Layout) -> Layout {
        guard case .shape(let shape, let recipe) = layout, case .named(let type) = shape.unwrapped else {
            return layout
        }
        return objects[type][recipe] ?? objects[type][nil] ?? layout
    }

    func form(of layout: Layout) -> Form {
        switch expanded(layout) {
        case .object(let members): return .object(members)
        case .tuple: return .list
        case .shape(let shape, let recipe):
            switch shape.unwrapped {
            case .scalar(.json): return .untyped
            case .list: return .list
            case .map(let item): return .object(Members([], extra: item, recipe: recipe))
            case .named(let type):
                guard case .union(let union) = types[type] else { return .word(shape.unwrapped) }
                return .union(variants(of: type), tag: union.tag)
            case .scalar, .coded, .optional: return .word(shape.unwrapped)
            }
        }
    }

    /// The kind of scalar that a word is in JSON.
    func scalar(of shape: Shape) -> ScalarType {
        switch shape {
        case .scalar(let scalar): scalar
        case .optional(let inner), .coded(.emptyAsNull, let inner): scalar(of: inner)
        case .coded(.epochSeconds, _), .coded(.epochMilliseconds, _), .coded(.intBool, _): .decimal
        case .named(let type): if case .enumeration(let listed) = types[type] { listed.scalar } else { .string }
        case .coded, .list, .map: .string
        }
    }

    /// The variant for an object: the one that its tag names, or else the first with the most of its members.
    func choice(among variants: [Variant], tag: String?, has: (Members.Member) -> Bool) -> Members? {
        let named = variants.filter { tag.map($0.names.contains) ?? true }
        let objects = named.compactMap { if case .object(let members) = form(of: $0.layout) { members } else { nil } }
        return objects.max { $0.all.count(where: has) < $1.all.count(where: has) }
    }

    /// With those of each union among them in its place, since nothing in a document stands for a union itself.
    private func variants(of union: Int) -> [Variant] {
        var (found, seen) = ([Variant](), Set<Int>())
        var pending: [(names: [String], shape: Shape)] = [([], .named(union))]
        while let (names, shape) = pending.popLast() {
            guard case .named(let type) = shape, case .union(let inner) = types[type] else {
                found.append(Variant(names: names, layout: .shape(shape)))
                continue
            }
            guard seen.insert(type).inserted else { continue }
            pending += inner.variants.reversed().map { (names + [$0.name], $0.shape) }
        }
        return found
    }
}
