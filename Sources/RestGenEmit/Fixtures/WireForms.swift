import RestGenJSON
import RestGenSchema

/// An API's values as the mock sees them on the wire, for whoever must agree with the mock.
package struct WireForms {
    /// Its routes are in the order of `API.allRoutes`.
    package let blueprint: Blueprint
    /// The declaration that each `Shape.named` stands for.
    package let declarations: [TypeDeclaration]
    private let builder: BlueprintBuilder

    package init(_ api: API) {
        builder = BlueprintBuilder(names: SwiftNames(api))
        blueprint = builder.blueprint
        declarations = api.types.filter { if case .alias = $0.definition { false } else { true } }
    }

    package func shape(_ type: TypeReference, _ transform: TransformChain? = nil) -> Shape {
        builder.shape(type, transform)
    }
}
