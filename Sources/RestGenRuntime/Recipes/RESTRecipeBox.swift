/// Recipes kept by name, for any number of models. It is safe to share between threads.
public final class RESTRecipeBox: Sendable {
    /// A box for the whole process.
    public static let shared: RESTRecipeBox = RESTRecipeBox()

    private let plans: Locked<[String: any AnyPlan]> = Locked([:])

    /// An empty box.
    public init() {}

    /// The names in the box, sorted.
    public var names: [String] { plans.withLock { $0.keys.sorted() } }

    /// Keeps a recipe under its name. A second recipe of one name is refused, whatever its model.
    public func add<Model>(_ recipe: RESTRecipe<Model>) throws {
        try plans.withLock { plans in
            guard plans[recipe.name] == nil else {
                throw RESTRecipeError(
                    recipe: recipe.name, model: "\(Model.self)", reason: "the box already has a recipe of that name")
            }
            plans[recipe.name] = recipe.plan
        }
    }

    /// Nil if the box has no such recipe, or it is for another model.
    public func recipe<Model>(named name: String, for model: Model.Type = Model.self) -> RESTRecipe<Model>? {
        plans.withLock { $0[name] as? Plan<Model> }.map(RESTRecipe.init)
    }

    /// Gives false if there was no such recipe.
    @discardableResult
    public func remove(named name: String) -> Bool { plans.withLock { $0.removeValue(forKey: name) != nil } }
}
