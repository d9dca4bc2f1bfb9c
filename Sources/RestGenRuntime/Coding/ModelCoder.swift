final class ModelCoder<Model: RESTModel>: RESTCoder<Model>, @unchecked Sendable {
    /// Where a field that the JSON lacks gets its value, before its default.
    enum Start {
        case updating(Model)
        /// The JSON is all of the record, so only a field that it cannot clear keeps its value.
        case refreshing(Model)
        case supplying(AnyKeyPath, Any)
    }

    /// Nil for the model's own mapping, which may still be under construction if the model contains itself.
    private let chosenPlan: Plan?
    private let start: Start?

    init(plan: Plan?, start: Start? = nil) {
        chosenPlan = plan
        self.start = start
    }

    private var plan: Plan { chosenPlan ?? Model.restMapping.plan }

    override func applying(_ recipe: AnyRecipe) -> RESTCoder<Model> {
        recipe.plan(for: Model.self).map { ModelCoder(plan: $0, start: start) } ?? self
    }

    override func read(from reader: inout WireReader) throws -> Model {
        let plan = plan
        return try Plan.make { model in
            switch start {
            case nil: try plan.read(into: model, from: &reader, old: nil, supplied: nil)
            case .supplying(let keyPath, let value):
                try plan.read(into: model, from: &reader, old: nil, supplied: (keyPath, value))
            case .updating(let old):
                try withUnsafePointer(to: old) { try plan.read(into: model, from: &reader, old: $0, supplied: nil) }
            case .refreshing(let old):
                try withUnsafePointer(to: old) {
                    try plan.read(into: model, from: &reader, old: $0, isWhole: true, supplied: nil)
                }
            }
        }
    }

    override func write(_ value: Model, to writer: inout WireWriter) throws {
        try withUnsafePointer(to: value) { try plan.write($0, to: &writer) }
    }

    override var canMiss: Bool { true }

    override func tree(_ value: Model, over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try withUnsafePointer(to: value) { try plan.tree($0, over: wire, isPatch: false, &writer) }
    }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        try plan.gather(from: decoder, nesting: nesting)
    }
}
