import RestGenJSON
import RestGenSchema

extension Operation {
    private struct Failure {
        let status: Int
        let name: String
        let doc: String
        let body: JSONValue
    }

    /// Each error status that the mock can give this route unless it is told to fail.
    var failures: [Response] {
        var all: [Failure] = []
        func add(_ status: Int, _ name: String, _ doc: String, body: JSONValue? = nil) {
            all.append(Failure(status: status, name: name, doc: doc, body: body ?? errorBody))
        }
        let readsBody = wire.body.map { $0.encoding != .raw } ?? false
        if readsBody || returnsRecords || !queryParameters.isEmpty {
            add(400, "BadRequest", "The body or the query is malformed.")
        }
        if route.auth != .none { add(401, "Unauthorized", "The credentials are missing or wrong.") }
        if canMiss || writesChildren { add(404, "NotFound", "There is no such record, parent or page.") }
        if method != route.method { add(405, "MethodNotAllowed", "The body does not name its method in `_method`.") }
        if canConflict || writesChildren { add(409, "Conflict", "Other records stand in the way, or no key is left.") }
        if route.jsonAPI?.request != nil {
            add(409, "Mismatch", "The document has the wrong `type` or `id`.")
            add(415, "UnsupportedMediaType", "The body is not sent as `\(JSONAPILayout.mediaType)`.")
        }
        if checksEntityTag { add(412, "Changed", "The record is no longer the one that `If-Match` names.") }
        if readsBody || creates || [.action(.update), .action(.replace)].contains(route.kind) {
            add(route.validationStatus, "Invalid", "Some fields are not valid.", body: fieldErrorsBody)
        }
        return Dictionary(grouping: all, by: \.status).sorted { $0.key < $1.key }.map { ($0, response(for: $1)) }
    }

    private func response(for failures: [Failure]) -> JSONValue {
        var body: JSONValue = failures.count == 1 ? failures[0].body : ["anyOf": .array(failures.map(\.body))]
        if route.jsonAPI != nil { body = schemas.errorDocument }
        let type = route.jsonAPI != nil ? JSONAPILayout.mediaType : wire.xml?.error == nil ? nil : wire.xml?.mediaType
        let root =
            wire.hasXMLErrorSentences && failures.map(\.name) == ["Invalid"]
            ? XMLNaming(name: "errors") : wire.xml?.error
        let content = JSONValue.object([type ?? "application/json": ["schema": xml(body, root: root)]])
        let challenges = failures[0].status == 401 && route.auth.choices.contains { $0 == .basic || $0 == .bearer }
        let response = JSONValue.members([
            "description": .string(failures.map(\.doc).joined(separator: " Or: ")),
            "headers": challenges ? ["WWW-Authenticate": ["schema": .type("string")]] : nil,
            "content": route.method == .head ? nil : content,
        ])
        let name = failures.map(\.name).joined(separator: "Or") + (route.method == .head ? "WithoutBody" : "")
        return components.shared(response, named: name, in: .responses)
    }

    private var writesChildren: Bool {
        route.kind != .custom && wire.body != nil && resource?.relations.contains { $0.attributesField != nil } == true
    }

    private var checksEntityTag: Bool {
        guard route.method != .get, route.method != .head else { return false }
        return [.action(.update), .action(.replace), .action(.delete)].contains(route.kind)
            || (route.kind == .custom && route.example == nil && wire.placeholders.contains { $0.role == .key })
    }

    private var canMiss: Bool {
        if !route.pathParameters.isEmpty || (linksBothWays && route.result?.pagination?.style == .page) { return true }
        guard let resource, case .action(let action) = route.kind, action != .list, action != .create else {
            return false
        }
        // A singleton that cannot be created or deleted is always there.
        return resource.key != nil || resource.route(for: .create) != nil || resource.route(for: .delete) != nil
    }

    private var canConflict: Bool {
        guard let index = wire.resource else { return false }
        let resources = schemas.blueprint.resources
        if creates { return schemas.blueprint.field(resources[index].key, of: index)?.isOnDraft == false }
        guard route.kind == .action(.delete) else { return false }
        var (doomed, open) = (Set([index]), [index])
        while let parent = open.popLast() {
            for (child, resource) in resources.enumerated() {
                for relation in resource.parents where relation.resource == parent {
                    if relation.onDelete == .restrict { return true }
                    if relation.onDelete == .cascade, doomed.insert(child).inserted { open.append(child) }
                }
            }
        }
        return false
    }

    private var errorBody: JSONValue {
        if let shape = wire.errorShape { return schemas.schema(of: shape.unwrapped) }
        var layout = NestedSchema()
        layout.add(.type("string"), at: JSONPath(key: schemas.blueprint.reasonKey))
        return layout.schema
    }

    private var fieldErrorsBody: JSONValue {
        if wire.hasXMLErrorSentences { return schemas.schema(of: .list(.scalar(.string))) }
        var errors = schemas.schema(of: .map(.list(.scalar(.string)))).documented("Messages by the key at fault.")
        if let item = route.fieldErrors.item {
            var entry = NestedSchema()
            let steps: JSONValue = ["type": "array", "items": ["anyOf": [.type("string"), .type("integer")]]]
            entry.add(
                (item.namesFieldBySteps ? steps : .type("string")).documented("The key at fault."), at: item.field)
            entry.add(JSONValue.type("string").documented("What is wrong with it."), at: item.message)
            errors = ["type": "array", "items": entry.schema]
        }
        guard let path = route.fieldErrors.path else { return errors }
        // The field errors take the place of whatever the error type has there.
        if case .named(let type) = wire.errorShape?.unwrapped, schemas.blueprint.object(type) != nil {
            return schemas.object(.init(type: type), with: (path, errors))
        }
        var layout = NestedSchema()
        let message = JSONPath(key: schemas.blueprint.reasonKey)
        if wire.errorShape == nil, !path.overlaps(message) { layout.add(.type("string"), at: message) }
        layout.add(errors, at: path)
        return layout.schema
    }
}
