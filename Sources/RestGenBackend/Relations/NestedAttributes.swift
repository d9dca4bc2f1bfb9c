import RestGenRuntime
import RestGenWire

/// Creates, changes and deletes the children of one relation as their parent's body asks, in Rails' way.
struct NestedAttributes {
    private let isOne: Bool
    /// The parent's field that carries the changes.
    private let field: Blueprint.Field
    private let child: Table
    private let relation: Blueprint.Parent
    private let parentKey: (plain: JSONValue, text: String)
    private let scope: Scope
    private let transaction: Transaction
    private let writer: RecordWriter

    private var catalog: Catalog { transaction.catalog }

    /// Nil if the association's children are not written so.
    init?(
        _ association: Blueprint.Association, of parent: JSONValue, in table: Table, scope: Scope,
        transaction: Transaction, writer: RecordWriter
    ) {
        let child = transaction.catalog.tables[association.resource]
        guard let name = association.attributesField, let field = table.object.fields.first(where: { $0.name == name }),
            let relation = child.reference(by: association.foreignKey, to: table), let key = table.plainKey(of: parent)
        else { return nil }
        var scope = scope
        for (name, scoping) in child.scopeRelations where scoping.name == relation.name {
            scope[name] = table.keyText(of: parent)
        }
        (isOne, parentKey) = (association.kind == .hasOne, (key, table.keyText(of: parent)))
        (self.field, self.child, self.relation, self.scope) = (field, child, relation, scope)
        (self.transaction, self.writer) = (transaction, writer)
    }

    /// Gives what is wrong with any of the children, under keys such as `comments.body`.
    func write(from content: RequestContent) throws -> [Invalid.Fault] {
        guard let given = content.value?[field.path], !given.isNull, !(content.isText && given == "") else { return [] }
        guard let items = isOne ? [given] : given.array, items.allSatisfy({ $0.object != nil }) else {
            return [
                Invalid.Fault(
                    path: field.path.steps, message: isOne ? "must be an object" : "must be a list of objects")
            ]
        }
        var name = field.path.description
        if let ending = ["_attributes", "-attributes", "Attributes"].first(where: name.hasSuffix) {
            name.removeLast(ending.count)
        }
        var seen: Set<[String]> = []
        return try items.flatMap { item -> [Invalid.Fault] in
            do {
                try write(item, isText: content.isText)
                return []
            } catch let invalid as Invalid {
                return invalid.faults.map {
                    Invalid.Fault(path: [.key($0.path.isEmpty ? name : name + "." + $0.field)], message: $0.message)
                }
            }
        }.filter { seen.insert([$0.field, $0.message]).inserted }
    }

    private func write(_ item: JSONValue, isText: Bool) throws {
        let flag = Blueprint.Field(name: "", path: Blueprint.Association.destroyPath, shape: .optional(.scalar(.bool)))
        let destroys = try catalog.values(of: [flag], in: item, isText: true) { _ in false }.values[""] == true
        guard let old = try existing(item) else { return destroys ? () : try create(item, isText: isText) }
        if destroys { return try RecordRemover(transaction).remove(old.address, of: child) }
        let (values, extras) = try catalog.values(
            of: writable.filter(\.isOnPatch), in: item, isText: isText, isWhole: { _ in false })
        _ = try writer.change(old, of: child, values: values, extras: extras, touches: true)
    }

    private var writable: [Blueprint.Field] {
        let left = [relation.foreignKey, relation.typeField] + child.resource.associations.map(\.attributesField)
        return child.object.fields.filter { !left.contains($0.name) }
    }

    /// The child that an item names; nil for a new one. A key that only the server gives must be of this parent's.
    private func existing(_ item: JSONValue) throws -> (address: RecordAddress, record: JSONValue)? {
        guard var key = child.key, let given = item[key.path], !given.isNull, given != "" else { return nil }
        key.constraints = Constraints()
        let checked = try catalog.values(of: [key], in: item, isText: true) { _ in false }.values
        let text = child.keyText(of: RecordLayout([key]).record(checked))
        if let found = try transaction.find(text, of: child, in: scope),
            child.keys(namedBy: relation, in: found.record) == [parentKey.text]
        {
            return found
        }
        if key.isOnDraft { return nil }
        throw Refusal(
            status: 404,
            message:
                "there is no \(child.name) with the \(key.name) \(text) whose \(relation.name) is \(parentKey.text)")
    }

    private func create(_ item: JSONValue, isText: Bool) throws {
        var values = try catalog.values(of: writable.filter(\.isOnDraft).map(\.drafted), in: item, isText: isText) {
            $0.onDraft != .optional
        }.values
        // The new one takes the place of a `hasOne`'s former child.
        for old in try isOne ? transaction.records(of: child, in: scope, naming: parentKey.text, by: relation) : [] {
            try RecordRemover(transaction).remove(old.address, of: child)
        }
        for (field, value) in child.ties(to: parentKey.plain, by: relation) { values[field.name] = value }
        for field in child.fields where values[field.name] == nil { values[field.name] = field.serverDefault }
        try writer.checkParents(of: writer.add(values, extras: [:], to: child, in: scope), in: child, scope: scope)
    }
}
