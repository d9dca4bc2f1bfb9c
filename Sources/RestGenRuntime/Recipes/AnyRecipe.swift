/// A recipe of any model, as a route carries it.
package struct AnyRecipe: Sendable {
    private let plan: Plan

    package init<Model>(_ recipe: RESTRecipe<Model>) { plan = recipe.plan }

    /// The plan for the recipe's own model, or for its draft or patch, whose fields follow their namesakes.
    func plan<Model: RESTModel>(for type: Model.Type) -> Plan? {
        if plan.model == type { return plan }
        guard let body = type as? any RESTResourceBody.Type, body.resourceType == plan.model else { return nil }
        let fields = Model.plan.fields.map { field in
            guard let namesake = plan.fields.first(where: { $0.name == field.name }), field.path != nil else {
                return field
            }
            var field = field
            field.path = namesake.path
            field.access = field.access.adopting(namesake.access.coders) ?? field.access
            return field
        }
        return Plan(name: plan.name, model: type, fields: fields, fault: (plan.fault ?? Model.plan.fault)?.reason)
    }
}

extension RESTResourceBody {
    fileprivate static var resourceType: Any.Type { Resource.self }
}
