/// A model's fields under one recipe, arranged for one pass over its JSON. It never changes once made.
final class Plan<Model>: AnyPlan, @unchecked Sendable {
    /// Where a field that the JSON lacks gets its value, before its default.
    indirect enum Start {
        case updating(Model)
        /// The JSON is all of the record, so only a field that it cannot clear keeps its value.
        case refreshing(Model)
        case supplying(PartialKeyPath<Model>, Any)
    }

    let name: String
    let fields: [Field<Model>]
    let slotReader: SlotReader
    /// Why the plan cannot be used. Generated tables are built where nothing can throw, so each use does.
    let fault: RESTRecipeError?
    private let make: (inout RESTSlots) -> Model

    init(name: String, fields: [Field<Model>], fault: String?, make: @escaping (inout RESTSlots) -> Model) {
        (self.name, self.fields, self.make) = (name, fields, make)
        self.fault = fault.map { RESTRecipeError(recipe: name, model: "\(Model.self)", reason: $0) }
        slotReader = SlotReader(fields.map { ($0.access, $0.path, $0.name) })
    }

    var root: PlanNode { slotReader.root }
    var extra: Int? { slotReader.extra }
    var model: Any.Type { Model.self }

    /// The same fields in other places, or with other coders.
    func rearranged(_ fields: [Field<Model>], name: String, fault: String?) -> Plan {
        Plan(name: name, fields: fields, fault: self.fault?.reason ?? fault, make: make)
    }

    func field(named name: String) -> Field<Model>? { fields.first { $0.name == name } }

    /// Rails names a foreign key by its relation, and .NET a field by its C# name.
    func field(calledByServer key: String) -> Field<Model>? {
        let plain = SecretNames.plain(key)
        return fields.first { $0.path == JSONPath(key: key) || $0.path?.description == key }
            ?? [plain, plain + "id"].lazy.compactMap { word in
                self.fields.first { !word.isEmpty && $0.path.map { SecretNames.plain($0.description) } == word }
            }.first
            ?? fields.first { $0.path?.steps.last == .key(key) }
    }

    func layout(of name: String) -> (path: JSONPath?, coders: [AnyObject])? {
        field(named: name).map { ($0.path, $0.access.coders) }
    }

    func read(from reader: inout WireReader, start: Start?) throws -> Model {
        if let fault { throw fault }
        var slots = slotReader.makeSlots()
        defer { slotReader.destroy(slots) }
        let offset = reader.valueStart()
        if let extra, start.map({ fill(extra, of: slots, from: $0) }) != true {
            slots.isFilled[extra] = fields[extra].access.fillMissing(slots[extra], isNull: false)
        }
        try slotReader.read(into: slots, from: &reader)
        if let start {
            for index in 0..<slots.isFilled.count where !slots.isFilled[index] { fill(index, of: slots, from: start) }
        }
        try slotReader.complete(slots, at: offset)
        return make(&slots)
    }

    func take(from decoder: any Decoder, nesting: Nesting) throws -> Model {
        if let fault { throw fault }
        var slots = slotReader.makeSlots()
        defer { slotReader.destroy(slots) }
        try slotReader.take(into: slots, from: decoder, nesting: nesting)
        try slotReader.complete(slots, at: 0)
        return make(&slots)
    }

    /// Makes a model of an `Exactly` value for each field, or else the field's default.
    func build(_ value: (Field<Model>) throws -> Any?) throws -> Model {
        if let fault { throw fault }
        var slots = slotReader.makeSlots()
        defer { slotReader.destroy(slots) }
        for (index, field) in fields.enumerated() {
            let slot = slots[index]
            guard
                try value(field).map({ field.access.fill(slot, with: $0) })
                    ?? field.access.fillMissing(slot, isNull: false)
            else {
                throw RESTRecipeError(recipe: name, model: "\(Model.self)", reason: "'\(field.name)' has no value")
            }
            slots.isFilled[index] = true
        }
        return make(&slots)
    }

    /// The new value of each field that differs, by name and as a patch holds it.
    ///
    /// An array is sent whole, so the fields in one go together.
    func changes(from old: Model, to new: Model) throws -> [String: Any] {
        if let fault { throw fault }
        var changed = Set(fields.indices.filter { !fields[$0].access.isEqual(old, new) })
        for group in root.arrayFields where !changed.isDisjoint(with: group) { changed.formUnion(group) }
        return try changed.reduce(into: [:]) { $0[fields[$1].name] = try fields[$1].access.change(from: old, to: new) }
    }

    /// Gives false, leaving the slot empty, if `start` has no value for it.
    @discardableResult
    private func fill(_ index: Int, of slots: borrowing RESTSlots, from start: Start) -> Bool {
        let access = fields[index].access
        switch start {
        case .updating(let old):
            access.fill(slots[index], from: old)
        case .refreshing(let old) where index != extra && (fields[index].path == nil || !access.mayBeAbsent):
            access.fill(slots[index], from: old)
        case .supplying(let keyPath, let value) where keyPath == fields[index].keyPath:
            guard access.fill(slots[index], with: value) else { return false }
        case .refreshing, .supplying:
            return false
        }
        slots.isFilled[index] = true
        return true
    }
}

/// A plan of any model.
protocol AnyPlan: Sendable {
    var name: String { get }
    var model: Any.Type { get }
    var fault: RESTRecipeError? { get }

    /// Where the field of a Swift name is, and its coders.
    func layout(of name: String) -> (path: JSONPath?, coders: [AnyObject])?
}
