/// The recipes that a route carries: its body and its result may be different models.
package struct AnyRecipe: Sendable {
    private let plans: [any AnyPlan]

    package init<Model>(_ recipe: RESTRecipe<Model>, besides others: AnyRecipe? = nil) {
        plans = [recipe.plan] + (others?.plans ?? [])
    }

    /// The plan for the recipe's own model, or for its draft or patch, whose fields follow their namesakes.
    func plan<Model: RESTModel>(for type: Model.Type) -> Plan<Model>? {
        if let plan = plans.first(where: { $0.model == type }) { return plan as? Plan<Model> }
        guard let body = type as? any RESTResourceBody.Type,
            let plan = plans.first(where: { $0.model == body.resourceType })
        else { return nil }
        let fields = Model.plan.fields.map { field in
            guard let namesake = plan.layout(of: field.name), field.path != nil else {
                return field
            }
            var field = field
            field.path = namesake.path
            field.access = field.access.adopting(namesake.coders) ?? field.access
            return field
        }
        return Model.plan.rearranged(fields, name: plan.name, fault: plan.fault?.reason)
    }
}

extension RESTResourceBody {
    fileprivate static var resourceType: Any.Type { Resource.self }
}
