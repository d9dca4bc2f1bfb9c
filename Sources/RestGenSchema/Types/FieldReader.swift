import RestGenJSON

/// Reads a field, in the stages that the types it depends on allow.
struct FieldReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    /// Everything that needs no other type's definition.
    func read(_ entry: Node.Entry, owner: TypeID, keys: KeyStyle) -> FieldSource {
        let types = TypeReader(context: context)
        let form = types.form(entry.value, .field)
        let type = types.type(
            in: form,
            at: .init(
                origin: .field(owner: owner, name: entry.key), name: "\(context.api[owner].name).\(entry.key)",
                keys: keys),
            fallback: ChainResolver(context: context).impliedType(form["transform"]))
        let path = reporter.path(form["from"])
        var field = Field(
            name: entry.key, type: type, path: path ?? JSONPath(key: keys.spell(entry.key)), location: entry.location)
        // Ruby's servers do end the keys of Booleans so.
        if entry.key.utf8.count > 1, entry.key.utf8.last == 0x3F, path == nil, !type.isOptional, type != .scalar(.bool)
        {
            reporter.warning(
                "\(entry.key.quoted) is required, and its key on the wire ends in '?'; put the '?' after the type to "
                    + "make it optional, or give it a 'from'", at: entry.location)
        }
        if entry.value.entries != nil { readOptions(form, into: &field) }
        let source = FieldSource(field, owner: owner, form: form)
        source.isPathKnown = path != nil || form["from"] == nil
        return source
    }

    private func readOptions(_ form: Form, into field: inout Field) {
        field.swiftName = reporter.name(form["swiftName"])
        field.doc = reporter.text(form["doc"])
        field.deprecation = reporter.deprecation(form["deprecated"])
        field.isReadOnly = reporter.bool(form["readOnly"]) ?? false
        field.isWriteOnly = reporter.bool(form["writeOnly"]) ?? false
        field.only = reporter.choice(form["only"], "value of 'only'")
        field.onDraft = reporter.choice(form["onDraft"], "value of 'onDraft'")
        field.isLossy = reporter.bool(form["lossy"]) ?? false
        field.isSecret = reporter.bool(form["secret"]) ?? false
        field.style = reporter.choice(form["style"], "list style")
        if let style = form["style"], field.style?.isPlainList == false {
            reporter.error("a field's 'style' joins a list; give this one under a route's 'parts'", at: style.location)
        }
        field.sendsNull = reporter.choice(form["sendsNull"], "value of 'sendsNull'")
        if let entry = form.entry("sendsNull"), field.sendsNull != .never, form.has("default") || form.has("transform")
        {
            reporter.error("'sendsNull' cannot go with 'default' or 'transform'", at: entry.location)
        }
        field.isAlwaysSupplied = field.isReadOnly && field.sendsNull == .never
        if field.isReadOnly, field.isWriteOnly || field.only != nil {
            let other = field.isWriteOnly ? "writeOnly" : "only"
            reporter.error(
                "\(field.name.quoted) is 'readOnly', so it is never sent and cannot have '\(other)'",
                at: form.entry(other)?.location ?? field.location)
        }
    }

    /// Transformers, `lossy` and constraints, which need enums and aliases.
    func resolveTransform(_ source: FieldSource) {
        let (type, chain) = ChainResolver(context: context).resolve(
            transform(of: source), for: source.field.type, at: source.field.location)
        source.field.type = type
        source.field.transform = chain
        guard source.form.count > 1 else { return }
        if source.field.isLossy, context.api.resolved(type).peeled == nil, !context.isUnknown(type) {
            reporter.error(
                "'lossy' needs a list, a map or an optional, but \(source.field.name.quoted) is \(context.quoted(type))",
                at: source.form.entry("lossy")?.location ?? source.field.location)
        }
        if let entry = source.form.entry("sendsNull"), !type.isOptional, !source.field.isAlwaysSupplied,
            !context.isUnknown(type)
        {
            reporter.error(
                "'sendsNull' needs an optional, but \(source.field.name.quoted) is \(context.quoted(type))",
                at: entry.location)
        }
        let wire = context.api.resolved(source.field.wireType).unwrapped
        if let style = source.form.entry("style"), wire.peeled?.container != .list, !context.isUnknown(wire) {
            reporter.error(
                "'style' needs a list, but \(source.field.name.quoted) is \(context.quoted(wire))", at: style.location)
        }
        if let node = source.form["xml"] {
            source.field.xml = XMLNamingReader(reporter: reporter).field(node, of: wire, in: context)
        }
        ConstraintReader(context: context).read(into: source)
    }

    /// An added foreign key is spelled as the key that it names, which may itself be a foreign key.
    private func transform(of source: FieldSource) -> Node? {
        guard source.parent != nil else { return source.form["transform"] }
        var (source, passed) = (source, Set<FieldSource>())
        while source.keyTransform == nil, let parent = source.parent, let key = context.resources[parent]?.keyField,
            passed.insert(source).inserted
        {
            source = key
        }
        let transform = source.keyTransform ?? (source.field.transform == nil ? nil : source.form["transform"])
        for link in passed { link.keyTransform = .some(transform) }
        return transform
    }

    /// The default and the example, which need every object's fields.
    func resolveValues(_ source: FieldSource) {
        guard source.form.has("default") || source.form.has("example") || source.form.has("serverDefault") else {
            return
        }
        for key in ["default", "example", "serverDefault"] {
            guard let node = source.form.entry(key)?.value else { continue }
            let (field, subject) = (source.field, "the \(key) of \(source.field.name.quoted)")
            let reader = ValueReader(context: context, subject: subject)
            guard let reading = reader.literal(node, as: field.type, transform: field.transform) else { continue }
            if key != "serverDefault", let broken = field.constraints.violation(by: reading.json) {
                reader.report("the value " + broken.message, at: node.location)
            }
            if key == "default" {
                source.field.defaultValue = reading.json
                source.defaultsUsed = reading.defaultsUsed
            } else if key == "serverDefault" {
                source.field.serverDefault = reading.json
            } else {
                source.field.example = reading.json
            }
        }
    }
}
