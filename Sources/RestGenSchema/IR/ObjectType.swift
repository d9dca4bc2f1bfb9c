/// A type with fields. Whatever it extends has been copied in.
package struct ObjectType: Sendable {
    /// The implicit `id`, inherited fields, its own fields, then foreign keys. Their paths and transformers
    /// are the recipe `standard`.
    package var fields: [Field] = []
    /// The type of the values under undeclared keys, if those are kept.
    package var extra: TypeReference?
    /// The recipes other than `standard`.
    package var recipes: [Recipe] = []

    package func field(named name: String) -> Field? { fields.first { $0.name == name } }
}
