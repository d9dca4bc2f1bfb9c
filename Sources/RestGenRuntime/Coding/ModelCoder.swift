final class ModelCoder<Model: RESTModel>: RESTCoder<Model>, @unchecked Sendable {
    typealias Start = Plan<Model>.Start

    /// Nil for the model's own mapping, which may still be under construction if the model contains itself.
    private let chosenPlan: Plan<Model>?
    private let start: Start?

    init(plan: Plan<Model>?, start: Start? = nil) {
        chosenPlan = plan
        self.start = start
    }

    private var plan: Plan<Model> { chosenPlan ?? Model.restMapping.plan }

    override func applying(_ recipe: AnyRecipe) -> RESTCoder<Model> {
        recipe.plan(for: Model.self).map { ModelCoder(plan: $0, start: start) } ?? self
    }

    override func read(from reader: inout WireReader) throws -> Model {
        // Going through `plan` would count twice as many references for each value.
        if let chosenPlan { return try chosenPlan.read(from: &reader, start: start) }
        return try Model.restMapping.plan.read(from: &reader, start: start)
    }

    override func write(_ value: Model, to writer: inout WireWriter) throws {
        try plan.write(value, to: &writer)
    }

    override var isObject: Bool { plan.root.items.isEmpty }

    override func swiftNames(of steps: ArraySlice<String>) -> [String] {
        for count in stride(from: steps.count, to: 0, by: -1) {
            guard let field = plan.field(calledByServer: steps.prefix(count).joined(separator: ".")) else { continue }
            return [field.name] + field.access.swiftNames(of: steps.dropFirst(count))
        }
        return Array(steps)
    }

    override func standIn(depth: Int) -> Model? {
        depth > 16 ? nil : try? plan.build { $0.access.mayBeAbsent ? nil : $0.access.standIn(depth: depth + 1) }
    }

    override var namedType: Any.Type? { Model.self }

    override var innerCoders: [any RecordSearch] { plan.fields.map(\.access.search) }

    override func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)] {
        plan.fields.compactMap { field in
            guard let part = field.path.flatMap({ json[$0] }), part.object != nil || part.array != nil else {
                return nil
            }
            return Embedding.resources(in: field.access.search).isEmpty ? nil : (field.access.search, part)
        }
    }

    override func refreshed(_ value: Model, _ refresh: Refresh) -> Model {
        Model.plan.refreshed(value, refresh)
    }

    override var canMiss: Bool { true }

    override func tree(_ value: Model, over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try plan.tree(value, over: wire, isPatch: false, &writer)
    }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try plan.slotReader.gather(from: decoder, nesting: nesting)
    }

    override func take(from decoder: any Decoder, nesting: Nesting) throws -> Model {
        let plan = plan
        guard start == nil, plan.slotReader.isFlat else { return try super.take(from: decoder, nesting: nesting) }
        return try plan.take(from: decoder, nesting: nesting)
    }
}
