import RestGenJSON
import RestGenSchema

/// The named parts of a document. Each is added when something first refers to it.
final class Components {
    /// One of the ways in which a type is written.
    struct Form: Hashable {
        enum Part: Hashable {
            case model, draft, patch
            /// A union's variant together with its tag.
            case variant(Int)
        }

        /// As in `Shape.named`.
        var type: Int
        var part: Part = .model
        var recipe: String?
        /// Whether it is JSON:API's resource object, as against the flat record.
        var isResourceObject: Bool = false
    }

    enum Section: String, CaseIterable {
        case parameters, headers, responses, securitySchemes
    }

    let api: API
    let blueprint: Blueprint
    private var schemaNames: UniqueNames = UniqueNames()
    private var names: [Form: String] = [:]
    private var forms: [Form] = []
    private var schemas: [JSONValue] = []
    private var sections: [Section: (names: UniqueNames, known: [JSONValue: String], members: JSONObject)] = [:]

    /// The schema's own types are named first, so that no derived name displaces one.
    init(_ api: API) {
        (self.api, blueprint) = (api, api.wire)
        for type in api.types where !type.isInline {
            if case .alias = type.definition { continue }
            _ = pointer(to: Form(type: type.id.index, isResourceObject: api.jsonAPI?.objects[type.id] != nil))
        }
    }

    func pointer(to form: Form) -> String {
        let name = names[form] ?? schemaNames.claim(wish(for: form))
        if names.updateValue(name, forKey: form) == nil { forms.append(form) }
        return "#/components/schemas/" + name
    }

    func reference(to form: Form) -> JSONValue { ["$ref": .string(pointer(to: form))] }

    /// A reference to `value`, which equal values share.
    func shared(_ value: JSONValue, named wish: String, in section: Section) -> JSONValue {
        ["$ref": .string("#/components/\(section.rawValue)/\(name(of: value, wish: wish, in: section))")]
    }

    func name(of value: JSONValue, wish: String, in section: Section) -> String {
        if let name = sections[section]?.known[value] { return name }
        // Taken out, so that changing it copies nothing.
        var entry = sections.removeValue(forKey: section) ?? (UniqueNames(), [:], [:])
        let name = entry.names.claim(wish)
        (entry.known[value], entry.members[name]) = (name, value)
        sections[section] = entry
        return name
    }

    /// A definition may refer to further forms, which join the queue; so recursive types need no recursion.
    func defineSchemas(by define: (Form) -> JSONValue) {
        while schemas.count < forms.count {
            let schema = define(forms[schemas.count])
            schemas.append(schema)
        }
    }

    var json: JSONValue? {
        let named = zip(forms, schemas).map { (names[$0] ?? "", $1) }.sorted { $0.0 < $1.0 }
        var members: JSONObject = [:]
        members["schemas"] = .map(JSONObject(named))
        for section in Section.allCases { members[section.rawValue] = sections[section].map { .object($0.members) } }
        return .map(members)
    }

    private func inlineName(of type: TypeDeclaration) -> String {
        if case .routeResult(let route) = type.origin { route.name + "Result" } else { type.name }
    }

    private func wish(for form: Form) -> String {
        let type = api.types[form.type]
        let stem =
            (type.isInline ? UniqueNames.camelCased(inlineName(of: type)) : type.name)
            + UniqueNames.camelCased(form.recipe ?? "")
        switch (form.part, type.definition) {
        case (.draft, _): return stem + "Draft"
        case (.patch, _): return stem + "Patch"
        case (.variant(let index), .union(let union)):
            return stem + "As" + UniqueNames.camelCased(union.variants[index].name)
        case (.model, _), (.variant, _): return stem
        }
    }
}
