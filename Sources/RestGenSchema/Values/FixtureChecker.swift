import RestGenJSON

/// Reads each resource's `fixtures`, and checks the records against each other.
struct FixtureChecker {
    /// A record in wire form, and where it is written.
    private struct Record {
        let json: JSONValue
        let node: Node

        /// The field's value after the transformers that are built in, unless it is absent or null.
        subscript(source: FieldSource) -> (value: JSONValue, location: SourceLocation)? {
            let field = source.field.wire
            guard let value = json[field.path].flatMap(field.shape.plain), !value.isNull else { return nil }
            return (value, node.nearest(field.path.steps).location)
        }
    }

    let context: Context
    let documents: DocumentReader
    private var reporter: Reporter { context.reporter }

    func check(_ resources: [ResourceSource]) {
        var records: [TypeID: [Record]] = [:]
        // A resource is absent here when its keys cannot be known: they are synthesised, assigned or faulty.
        var keys: [TypeID: Set<JSONValue>] = [:]
        for source in resources {
            let (found, isWhole) = read(source)
            records[source.id] = found
            refuseRepeats(in: found, of: source)
            guard let key = source.keyField else { continue }
            source.resource.placeholderKey = Blueprint.placeholderKey(for: key.field.wire, besides: found.map(\.json))
            guard isWhole else { continue }
            let values = found.compactMap { $0[key]?.value }
            if values.count == found.count { keys[source.id] = Set(values) }
        }
        for source in resources { refuseStrayKeys(in: records[source.id] ?? [], of: source, known: keys) }
    }

    private func refuseStrayKeys(in records: [Record], of source: ResourceSource, known: [TypeID: Set<JSONValue>]) {
        guard !records.isEmpty, let fields = context.objects[source.id]?.fieldsByName else { return }
        func check(_ field: FieldSource?, in records: [Record], against target: TypeID) {
            guard let field, let keys = known[target] else { return }
            for (value, location) in records.compactMap({ $0[field] }) {
                guard let stray = (value.array ?? [value]).first(where: { !keys.contains($0) }) else { continue }
                reporter.error(
                    "\(field.field.path.description.quoted) \(value.array == nil ? "is" : "has") \(stray), but no fixture of "
                        + "\(context.api[target].name.quoted) has that key", at: location)
            }
        }
        for link in source.links where link.onDelete != .unknown {
            let type = link.typeField.flatMap { fields[$0] }
            let own = records.filter { record in type.flatMap { record[$0]?.value.string } == link.word }
            check(link.field, in: own, against: link.parent.id)
        }
        for relation in source.resource.relations where relation.kind == .keys && relation.onDelete != .unknown {
            check(fields[relation.foreignKey], in: records, against: relation.target)
        }
    }

    private func read(_ source: ResourceSource) -> (records: [Record], isWhole: Bool) {
        guard var node = source.form["fixtures"] else { return ([], !source.form.isFaulty) }
        let isSingleton = source.keyName == nil
        if node.number != nil {
            let count = reporter.integer(node, in: 0...(isSingleton ? 1 : Blueprint.Resource.fixtureLimit))
            source.resource.fixtures = count.map { .count($0) }
            return ([], count == 0)
        }
        if let text = node.text {
            guard Int(text) == nil else {
                reporter.error(
                    "in quotes, \(text.quoted) is a file's name; write a count without them", at: node.location)
                return ([], false)
            }
            guard let path = documents.path(namedBy: node),
                let root = documents.document(at: path, namedAt: node.location)
            else { return ([], false) }
            node = root
        }
        guard let items = node.items ?? (isSingleton ? [node] : nil) else {
            reporter.expected("a list of records", found: node)
            return ([], false)
        }
        if isSingleton, items.count > 1 {
            reporter.error(
                "\(source.resource.name.quoted) has no key, so it has one record at most", at: items[1].location)
        }
        let reader = ValueReader(
            context: context, subject: "a fixture of \(source.resource.name.quoted)", isFixture: true,
            assigned: source.keyField.flatMap { $0.field.isReadOnly ? $0.field.path : nil })
        let records = items.compactMap { item in
            reader.value(item, as: .named(source.id)).map { Record(json: $0, node: item) }
        }
        source.resource.fixtures = .records(records.map(\.json))
        return (records, records.count == items.count)
    }

    /// Keys and `unique` fields may repeat only between scopes, which fields named after the placeholders give.
    private func refuseRepeats(in records: [Record], of source: ResourceSource) {
        guard !records.isEmpty, let object = context.objects[source.id] else { return }
        let scope = source.resource.scope.compactMap { object.fieldsByName[$0.name] }
        for field in object.fields where field === source.keyField || field.field.constraints.isUnique {
            var seen: [[JSONValue?]: SourceLocation] = [:]
            for record in records {
                guard let (value, location) = record[field] else { continue }
                let identity = scope.map { record[$0]?.value } + [value]
                if let first = seen[identity] {
                    reporter.error(
                        "\(field.field.path.description.quoted) must be unique, but the fixture on line \(first.line) "
                            + "has \(value) too", at: location)
                } else {
                    seen[identity] = location
                }
            }
        }
    }
}
