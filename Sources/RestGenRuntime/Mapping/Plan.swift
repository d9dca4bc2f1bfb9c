/// A model's fields under one recipe, arranged for one pass over its JSON. It never changes once made.
///
/// A plan knows its model only as bytes, so none of its loops is generic.
final class Plan: @unchecked Sendable {
    let name: String
    let model: Any.Type
    let fields: [Field]
    let root: PlanNode
    /// The index of the field that keeps undeclared keys.
    let extra: Int?
    /// Why the plan cannot be used. Generated tables are built where nothing can throw, so each use does.
    let fault: RESTRecipeError?
    private let slots: [(shortcut: Shortcut, offset: Int)]

    init(name: String, model: Any.Type, fields: [Field], fault: String?) {
        self.name = name
        self.model = model
        self.fields = fault == nil ? fields : fields.filter { $0.offset >= 0 }
        self.fault = fault.map { RESTRecipeError(recipe: name, model: "\(model)", reason: $0) }
        let entries = self.fields.enumerated().compactMap { index, field in field.path.map { (index, $0.steps[...]) } }
        root = PlanNode(entries, of: self.fields)
        extra = self.fields.firstIndex { $0.access is any ExtraKeysAccess }
        slots = self.fields.map { ($0.access.shortcut, $0.offset) }
    }

    func isEqual(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer) -> Bool {
        for index in slots.indices {
            let (shortcut, offset) = slots[index]
            let (left, right) = (left + offset, right + offset)
            guard shortcut.isEqual(left, right) ?? fields[index].access.isEqual(left, right) else { return false }
        }
        return true
    }

    func hash(_ model: UnsafeRawPointer, into hasher: inout Hasher) {
        for index in slots.indices { fields[index].access.hash(model + slots[index].offset, into: &hasher) }
    }

    /// The new value of each field that differs, by name and as a patch holds it.
    ///
    /// An array is sent whole, so the fields in one go together: a gap would be written as null over the others.
    func changes(from old: UnsafeRawPointer, to new: UnsafeRawPointer) throws -> [String: Any] {
        if let fault { throw fault }
        var changed = Set(
            fields.indices.filter { !fields[$0].access.isEqual(old + slots[$0].offset, new + slots[$0].offset) })
        for group in root.arrayFields where !changed.isDisjoint(with: group) { changed.formUnion(group) }
        var changes: [String: Any] = [:]
        for field in changed.map({ fields[$0] }) {
            changes[field.name] =
                try (field.access as? any ExtraKeysAccess)?.changes(from: old + field.offset, to: new + field.offset)
                ?? field.access.patchValue(new + field.offset)
        }
        return changes
    }

    /// Builds a model from an `Exactly` value for each field, or else the field's default.
    func build<Model>(_ value: (Field) -> Any?) throws -> Model {
        if let fault { throw fault }
        return try Self.make { model in
            for (index, field) in fields.enumerated() {
                let place = model + field.offset
                let given = value(field).map { field.access.initialize(place, to: $0) }
                if given ?? field.access.initializeMissing(place, isNull: false) { continue }
                for done in fields[..<index] { done.access.destroy(model + done.offset) }
                throw RESTRecipeError(recipe: name, model: "\(Model.self)", reason: "'\(field.name)' has no value")
            }
        }
    }

    /// A model whose every field `initialize` has written. If that throws, it must leave none initialised.
    @inline(__always)
    static func make<Model>(_ initialize: (UnsafeMutableRawPointer) throws -> Void) throws -> Model {
        try withUnsafeTemporaryAllocation(byteCount: max(1, MemoryLayout<Model>.size), alignment: 16) { buffer in
            guard let model = buffer.baseAddress else { throw Nesting.TooDeep() }
            model.initializeMemory(as: UInt8.self, repeating: 0, count: buffer.count)
            try initialize(model)
            return model.assumingMemoryBound(to: Model.self).move()
        }
    }
}
