import RestGenJSON

/// Takes every type that has been named or hoisted so far to its finished definition.
struct ObjectAssembler {
    let context: Context
    private var reporter: Reporter { context.reporter }

    func completeTypes() {
        guard !context.pendingTypes.isEmpty || !context.pendingObjects.isEmpty else { return }
        var index = 0
        // Reading a definition can hoist more, so this is a queue and not a recursion.
        while index < context.pendingTypes.count {
            DefinitionReader(context: context).read(context.pendingTypes[index])
            index += 1
        }
        let objects = context.pendingObjects
        (context.pendingTypes, context.pendingObjects) = ([], [])

        flatten(objects)
        KeyResolver(context: context).resolve(objects.compactMap { context.resources[$0.id] })
        let fields = FieldReader(context: context)
        let sources = objects.flatMap(\.ownFields)
        // Foreign keys come last, since they take the transformers of keys.
        for source in sources.filter({ $0.parent == nil }) + sources.filter({ $0.parent != nil }) {
            if let parent = source.parent {
                let key = context.resources[parent]?.resource.key?.type ?? .unknown
                source.field.type = source.type(holding: key)
            }
            fields.resolveTransform(source)
            source.settleWire(in: context.api)
        }
        for object in objects { layOut(object) }
        for source in sources { fields.resolveValues(source) }
        for source in sources
        where source.field.defaultValue ?? source.field.example ?? source.field.serverDefault != nil {
            source.settleWire(in: context.api)
        }
        refuseEndlessDefaults(sources)
        for object in objects {
            let finished = object.fields.map { source in
                var field = source.field
                if source.owner != object.id { field.role = .declared }
                return field
            }
            let recipes = RecipeResolver(context: context, object: object).resolve()
            context.api.types[object.id.index].definition = .object(
                ObjectType(fields: finished, extra: object.extra, recipes: recipes))
        }
    }

    private func flatten(_ objects: [ObjectSource]) {
        var bases: [TypeID: [ObjectSource]] = [:]
        for object in objects {
            bases[object.id] = object.bases.compactMap { base, location in
                if case .named(let id) = context.api.resolved(.named(base)), let found = context.objects[id] {
                    return found
                }
                if !context.isUnknown(.named(base)) {
                    reporter.error("\(context.api[base].name.quoted) has no fields to extend", at: location)
                }
                object.isIncomplete = true
                return nil
            }
        }
        let walk = DependencyOrder(objects.map(\.id)) { bases[$0]?.map(\.id) ?? [] }
        for cycle in walk.cycles {
            let chain = DependencyOrder.describe(cycle) { context.api[$0].name }
            let location = context.objects[cycle[0]]?.bases.first?.location ?? context.api[cycle[0]].location
            reporter.error("\(context.api[cycle[0]].name.quoted) extends itself (\(chain))", at: location)
            for id in cycle { context.objects[id]?.isIncomplete = true }
        }
        for id in walk.order {
            guard let object = context.objects[id], let bases = bases[id] else { continue }
            for base in bases {
                for field in base.fields { object.set(field) }
                object.extra = object.extra ?? base.extra
                if base.isIncomplete { object.isIncomplete = true }
            }
            // A declared field, even an inherited one, serves as the foreign key of its name.
            for field in object.ownFields
            where field.field.role != .foreignKey || object.fieldsByName[field.field.name] == nil {
                object.set(field)
                if let words = field.words { addEnum(words, to: field) }
            }
            if context.resources[id]?.keyName == "id", object.fieldsByName["id"] == nil { addImplicitKey(to: object) }
        }
    }

    private func addEnum(_ words: EnumType, to source: FieldSource) {
        let (owner, name) = (source.owner, source.field.name)
        let id = TypeReader(context: context).add(
            name: "\(context.api[owner].name).\(name)", origin: .field(owner: owner, name: name),
            at: source.field.location)
        context.api.types[id.index].definition = .enumeration(words)
        source.field.type = source.type(holding: .named(id))
    }

    private func addImplicitKey(to object: ObjectSource) {
        let location = context.api[object.id].location
        let key = context.resources[object.id]?.conventions.keys.spell("id") ?? "id"
        var field = Field(
            name: "id", type: .scalar(.int), path: JSONPath(key: key), role: .implicitKey, location: location)
        (field.shape, field.isReadOnly) = (.scalar(.int), true)
        object.prepend(FieldSource(field, owner: object.id, form: Form(at: location)))
    }

    private func layOut(_ object: ObjectSource) {
        for source in object.fields where source.isPathKnown {
            if let conflict = object.layout.insert(source, at: source.field.path) {
                reporter.error(conflict, at: source.pathLocation)
                object.isIncomplete = true
            }
        }
        if object.fields.contains(where: { !$0.isPathKnown }) { object.isIncomplete = true }
        if object.extra != nil, object.layout.isArray {
            reporter.error(
                "'extra' needs an object, but these fields are items of an array", at: context.api[object.id].location)
        }
    }

    private func refuseEndlessDefaults(_ sources: [FieldSource]) {
        let walk = DependencyOrder(sources.filter { !$0.defaultsUsed.isEmpty }) { $0.defaultsUsed }
        for cycle in walk.cycles {
            let chain = DependencyOrder.describe(cycle) { $0.field.name }
            reporter.error(
                "the default of \(cycle[0].field.name.quoted) never ends, since it needs itself (\(chain))",
                at: cycle[0].form["default"]?.location ?? cycle[0].field.location)
        }
        for source in walk.order where !source.defaultsUsed.isEmpty {
            source.defaultDepth = 1 + (source.defaultsUsed.map { $0.defaultDepth }.max() ?? 0)
            if source.defaultDepth == Limits.depth {
                reporter.report(.tooDeep(at: source.form["default"]?.location ?? source.field.location))
            }
        }
        // Kept, these would be cycles that are never freed, or chains that are freed by recursion.
        for source in walk.order { source.defaultsUsed = [] }
    }
}
