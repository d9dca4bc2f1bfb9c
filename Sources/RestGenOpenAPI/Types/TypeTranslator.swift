import RestGenSchema

/// Turns schemas into native types. A type is named when it is first used, and defined later, from a queue.
final class TypeTranslator {
    private struct Key: Hashable {
        var component: ObjectIdentifier?
        var content: [Int]
        var use: Use
    }

    /// How many lists and maps can stand directly in each other.
    private static let containerLimit: Int = 16

    let context: ImportContext
    let reader: ShapeReader
    let notes: FieldNotes
    /// The properties that the summary has counted.
    var counted: [ObjectIdentifier: Node] = [:]
    private let names = TypeNames()
    private let traits: SideDifferences
    private var known: [Key: String] = [:]
    private var unions: [[ImportedType]: String] = [:]
    private var declared: [ImportedDeclaration] = []
    private var byName: [String: ImportedDeclaration] = [:]
    private var pending: [(declaration: ImportedDeclaration, view: SchemaView, use: Use)] = []
    private var wantsAllComponents = false

    init(context: ImportContext) {
        self.context = context
        reader = ShapeReader(context: context, components: Components(context: context, names: names))
        traits = SideDifferences(reader: reader)
        notes = FieldNotes(context: context)
    }

    func type(of schema: Node, named suggestion: @autoclosure () -> String, use: Use) -> ImportedType {
        type(of: schema, named: suggestion(), use: use, depth: 0)
    }

    /// A type that can be any of `types`.
    func union(of types: [ImportedType], named suggestion: String, at location: SourceLocation) -> ImportedType {
        var seen: Set<String> = []
        let variants = types.map(\.unwrapped).filter { seen.insert($0.expression).inserted }
        let isOptional = types.contains(where: \.isOptional)
        guard variants.count > 1, !seen.contains("json") else {
            return ImportedType(form: variants.count == 1 ? variants[0].form : .free, isOptional: isOptional)
        }
        if let name = unions[variants] { return ImportedType(form: .union(name), isOptional: isOptional) }
        let declaration = add(names.reserve(suggestion), at: location)
        var words = VariantNames()
        declaration.kind = .union(tag: nil)
        declaration.members = variants.map {
            .init(name: words.claim(VariantNames.suggestion(for: $0)), type: $0, location: location)
        }
        unions[variants] = declaration.name
        return ImportedType(form: .union(declaration.name), isOptional: isOptional)
    }

    /// A union with no tag, whose variants have these names.
    func union(
        ofWords variants: [(word: String, type: ImportedType)], named suggestion: String, at location: SourceLocation
    ) -> ImportedType {
        let declaration = add(names.reserve(suggestion), at: location)
        declaration.kind = .union(tag: nil)
        declaration.members = variants.map { .init(name: $0.word, type: $0.type.unwrapped, location: location) }
        return ImportedType(form: .union(declaration.name))
    }

    /// Nil unless the schema is an object with properties.
    func properties(of schema: Node) -> [Property]? { properties(of: reader.view(of: schema).shape) }

    func properties(of shape: SchemaShape) -> [Property]? {
        if shape.completedProperties == nil { shape.completedProperties = shape.properties?.map(completed) }
        return shape.completedProperties
    }

    /// A name that no type has or will be given, as near to `name` as can be.
    func reserve(name: String) -> String { names.reserve(name) }

    func isFree(_ name: String) -> Bool { names.isFree(name) }

    /// Gives a component that is not yet declared another name. False if that is taken.
    func rename(_ component: Components.Component, to name: String) -> Bool {
        if component.name == name { return true }
        guard !name.isEmpty, names.isFree(name) else { return false }
        component.name = names.reserve(name)
        return true
    }

    /// Has `declarations` include the components that nothing uses.
    func declareAllComponents() { wantsAllComponents = true }

    func declaration(named name: String) -> Node? {
        definePending()
        return byName[name]?.node
    }

    func declarations(except excluded: Set<String>) -> [Node.Entry] {
        definePending()
        if wantsAllComponents {
            for component in reader.components.listed { declare(component) }
            definePending()
        }
        context.summary.types = declared.count
        return declared.filter { !excluded.contains($0.name) }.map {
            Node.Entry(key: $0.name, location: $0.location, value: $0.node)
        }
    }

    private func completed(_ property: Property) -> Property {
        let view = reader.view(of: property.schema)
        return Property(
            name: property.name, schema: property.schema, isRequired: property.isRequired,
            isNullable: view.isNullable, isReadOnly: view.isReadOnly, isWriteOnly: view.isWriteOnly)
    }

    private func type(of schema: Node, named suggestion: @autoclosure () -> String, use: Use, depth: Int)
        -> ImportedType
    {
        let view = reader.view(of: schema)
        func inner(_ item: Node?, _ suffix: String) -> ImportedType {
            guard let item else { return ImportedType(form: .free) }
            guard depth < Self.containerLimit else {
                return ImportedType(form: fallback("its lists and maps nest too deep", at: item))
            }
            let name = view.component?.name ?? suggestion()
            return held(
                type(of: item, named: TypeNames.item(of: name, suffix: suffix), use: use, depth: depth + 1), by: item,
                use: use)
        }
        let form: ImportedType.Form =
            switch view.shape.kind {
            case .free, .null, .same: .free
            case .untypable(let reason): fallback(reason, at: schema)
            case .scalar(let name): .scalar(name == "file" && use != .form ? "string" : name)
            case .list(let item): .list(inner(item, "Item"))
            case .map(let item): .map(inner(item, "Value"))
            case .enumeration: .enumeration(declare(view, named: suggestion(), use: use))
            case .object, .tuple: .object(declare(view, named: suggestion(), use: use))
            case .union: .union(declare(view, named: suggestion(), use: use))
            }
        return ImportedType(form: form, isOptional: view.isNullable)
    }

    private func fallback(_ reason: String, at schema: Node) -> ImportedType.Form {
        context.warn(kind: "json", "this schema becomes 'json', since \(reason)", at: schema.location)
        return .fallback
    }

    private func declare(_ view: SchemaView, named suggestion: @autoclosure () -> String, use: Use) -> String {
        let key = Key(
            component: view.component.map(ObjectIdentifier.init), content: content(of: view),
            use: plainestUse(of: view, like: use))
        if let name = known[key] { return name }
        let name: String
        if let component = view.component {
            let isOwner = key.use == .reply || !reader.components.isInReplies(component)
            let suffix = key.use == .reply ? "Output" : key.use == .form ? "Form" : "Input"
            name = isOwner && byName[component.name] == nil ? component.name : names.reserve(component.name + suffix)
        } else {
            name = names.reserve(inline: suggestion(), title: view.ownKeywords["title"]?.text)
        }
        known[key] = name
        pending.append((add(name, at: view.shape.node.location), view, key.use))
        return name
    }

    /// One type serves replies and requests unless something in it differs.
    private func plainestUse(of view: SchemaView, like use: Use) -> Use {
        guard use != .reply else { return .reply }
        let found = traits.of(view.shape)
        if use == .form, found.contains(.form) { return .form }
        if found.contains(.oneWay) { return .request }
        let isForRequests = view.component.map { !reader.components.isInReplies($0) } ?? true
        return use == .request && found.contains(.clearable) && isForRequests ? .request : .reply
    }

    /// What inline schemas must agree in to share a type.
    private func content(of view: SchemaView) -> [Int] {
        guard view.component == nil else { return [] }
        let prints = reader.fingerprints
        let children = view.shape.children.map(prints.of)
        switch view.shape.kind {
        case .enumeration(let values): return [0] + values.map(prints.of)
        case .tuple(_, let required): return [1, required] + children
        case .object(let properties, _):
            return [2, properties.count] + properties.map { prints.of($0.name) * 2 + ($0.isRequired ? 1 : 0) }
                + children
        case .union(let variants, let tag):
            return [3, tag.map(prints.of) ?? -1] + variants.map { $0.word.map(prints.of) ?? -1 } + children
        default: return []
        }
    }

    /// A component that is no object, enum or union is spelled out where it is used, and is an alias besides.
    private func declare(_ component: Components.Component) {
        guard byName[component.name] == nil else { return }
        let type = type(of: component.node, named: component.name, use: .reply)
        guard byName[component.name] == nil else { return }
        let declaration = add(component.name, at: component.node.location)
        declaration.kind = .alias(type)
        declaration.notes = FieldNotes.describing(ShapeReader.keywords(of: component.node))
    }

    private func add(_ name: String, at location: SourceLocation) -> ImportedDeclaration {
        let declaration = ImportedDeclaration(name: name, at: location)
        declared.append(declaration)
        byName[name] = declaration
        return declaration
    }

    private func definePending() {
        var index = 0
        while index < pending.count {
            let (declaration, view, use) = pending[index]
            define(declaration, as: view, use: use)
            index += 1
        }
        var breaker = CycleBreaker(pending.map(\.declaration))
        breaker.run(context: context)
        pending = []
    }
}
