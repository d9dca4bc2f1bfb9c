/// How the resource objects of one `type` correspond to flat records.
struct JSONAPIType: Sendable {
    struct Relationship: Sendable {
        /// The flat record's member that holds the key, or the list of them.
        let key: String
        let isMany: Bool
        let isNumeric: Bool
        /// Whether no field holds it, so that it is read but never sent.
        let isDerived: Bool
        /// Nil if it is polymorphic.
        let type: String?
        /// The flat record's member that says which type a polymorphic key is of.
        let typeKey: String?
        /// What that member holds for each type.
        let words: JSONObject
        /// The relationship by which the other side points back.
        let inverse: String?

        init(name: String, _ json: JSONValue) {
            (key, type, typeKey) = (json["key"]?.string ?? name, json["type"]?.string, json["typeKey"]?.string)
            (isMany, isNumeric, isDerived) = (json["many"] == true, json["numeric"] == true, json["derived"] == true)
            (words, inverse) = (json["words"]?.object ?? [:], json["inverse"]?.string)
        }
    }

    let name: String
    /// The flat record's member that holds the `id`.
    let key: String
    let isNumeric: Bool
    let relationships: [(name: String, Relationship)]

    init(name: String, _ json: JSONValue = [:]) {
        (self.name, key, isNumeric) = (name, json["key"]?.string ?? "id", json["numeric"] == true)
        relationships = (json["relationships"]?.object ?? [:]).map { ($0.key, Relationship(name: $0.key, $0.value)) }
    }

    subscript(name: String) -> Relationship? { relationships.first { $0.name == name }?.1 }

    /// The name of the relationship that a member of a flat record stands for.
    func relationship(holding key: String) -> String? {
        relationships.first { $0.1.key == key || $0.1.typeKey == key }?.name
    }
}
