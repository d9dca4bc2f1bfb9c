/// One way in which a model is laid out in JSON: a path and a transformer for each field.
public struct RESTRecipe<Model: RESTModel>: Sendable {
    let plan: Plan<Model>

    /// The layout that the schema's fields give.
    public static var standard: RESTRecipe { RESTRecipe(plan: Model.restMapping.plan) }

    /// The name that errors and a `RESTRecipeBox` know the recipe by.
    public var name: String { plan.name }

    /// The path of each field that the recipe reads, by Swift name.
    public var paths: [String: JSONPath] {
        plan.fields.reduce(into: [:]) { $0[$1.name] = $1.path }
    }

    /// The recipe as a transformer, to lay out a nested model or, through `list`, a list of them.
    public var transformer: RESTTransformer<JSONValue, Model> {
        let coder = coder
        return RESTTransformer(read: { try coder.decode($0) }, write: { try coder.tree($0).json }, direct: coder)
    }

    /// Makes a recipe from the changes to another. Throws a `RESTRecipeError` if they do not fit together.
    public init(_ name: String, extending base: RESTRecipe = .standard, _ change: (RESTRecipeBuilder<Model>) -> Void)
        throws
    {
        self.init(checked: name, extending: base, change)
        if let fault = plan.fault { throw fault }
    }

    /// Makes a recipe that the generator has checked. Should it be faulty, each use of it throws.
    @_spi(Generated)
    public init(
        checked name: String, extending base: RESTRecipe = .standard, _ change: (RESTRecipeBuilder<Model>) -> Void
    ) {
        let builder = RESTRecipeBuilder<Model>(fields: base.plan.fields)
        change(builder)
        plan = base.plan.rearranged(builder.fields, name: name, fault: builder.fault ?? builder.pathConflict)
    }

    init(plan: Plan<Model>) { self.plan = plan }

    var coder: RESTCoder<Model> { ModelCoder(plan: plan) }
}
