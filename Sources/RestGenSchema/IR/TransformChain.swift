/// The transformers of one field, type-checked. No type in it is an alias.
package struct TransformChain: Sendable {
    /// A container that a transformer reaches through.
    package enum Lift: Sendable {
        case optional, list, map
    }

    package struct Step: Sendable {
        package var transformer: Transformer
        /// What the transformer itself takes, without `lifts`.
        package var input: TypeReference
        /// What the transformer itself gives, without `lifts`. Optional for `emptyAsNull`.
        package var output: TypeReference
        /// The containers between the field's whole value and this step, outermost first.
        ///
        /// For `[commaList, intString]` on `list<int>?` they are `[.optional]`, then `[.optional, .list]`.
        package var lifts: [Lift]

        /// Nil for a transformer that is written in Swift.
        package var codec: Codec? {
            if case .codec(let codec) = transformer.kind { codec } else { nil }
        }

        /// The type of the field's whole value before this step.
        package var liftedInput: TypeReference { input.wrapped(in: lifts) }
        /// The type of the field's whole value after this step.
        package var liftedOutput: TypeReference { output.wrapped(in: lifts) }
    }

    /// In order from the wire; never empty. Each step's `liftedOutput` is the next one's `liftedInput`.
    package var steps: [Step]
    /// The first step's `liftedInput`.
    package var wireType: TypeReference

    /// Whether a step is written in Swift.
    package var needsSwift: Bool { steps.contains { $0.codec == nil } }
}
