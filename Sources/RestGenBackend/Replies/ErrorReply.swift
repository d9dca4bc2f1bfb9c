import Foundation
import RestGenRuntime
import RestGenWire

/// Writes an error as the API does: in its error type, and with field errors where it keeps them.
struct ErrorReply {
    /// Nil where no route matched; the API's first route then lends its conventions.
    let route: Blueprint.Route?
    let catalog: Catalog

    private static let messageNames: [String] = [
        "message", "detail", "error", "errors", "description", "reason", "title", "msg",
    ]

    func response(for error: any Error) -> RESTResponse {
        let refusal = error as? Refusal ?? Refusal(status: 500, message: "the mock failed: \(error)")
        var response = RESTResponse(status: refusal.status, headers: refusal.headers)
        if let invalid = error as? Invalid {
            response.status = route?.validationStatus ?? 422
            response.setJSON(body(of: invalid, status: response.status))
        } else if ![204, 304].contains(refusal.status) {
            response.setJSON(body(saying: refusal.message, status: refusal.status))
        }
        return response
    }

    private func body(of invalid: Invalid, status: Int) -> JSONValue {
        let shape = route?.fieldErrors ?? FieldErrors(path: JSONPath(key: "errors"))
        var errors: JSONValue = [:]
        if let item = shape.item {
            errors = .array(
                invalid.faults.map { fault in
                    var entry: JSONValue = [:]
                    if item.namesFieldBySteps { entry = ["type": "value_error"] }
                    entry.set(
                        item.namesFieldBySteps ? .array(["body"] + fault.steps) : .string(fault.field), at: item.field)
                    entry.set(.string(fault.message), at: item.message)
                    return entry
                })
        } else {
            for fault in invalid.faults {
                let dotted = fault.steps.map { $0.string ?? $0.description }.joined(separator: ".")
                let key = fault.path.isEmpty ? "base" : catalog.blueprint.forms == .php ? dotted : fault.field
                errors.set(.array((errors[key]?.array ?? []) + [.string(fault.message)]), at: JSONPath(key: key))
            }
        }
        guard let path = shape.path else { return errors }
        var body = body(saying: invalid.description, status: status)
        body.set(errors, at: path)
        return body
    }

    private func body(saying message: String, status: Int) -> JSONValue {
        var isSaid = false
        let shape = (route ?? catalog.blueprint.routes.first)?.errorShape?.unwrapped
        var body =
            shape.flatMap { value(of: $0, named: "error", message: message, status: status, depth: 0, &isSaid) } ?? [:]
        guard !isSaid, body.object != nil else { return body }
        // The message gets a key of its own, where the error type has room for one.
        var (undeclared, declared) = (Shape?.none, [JSONPath.Step]())
        if case .map(let item) = shape { undeclared = item }
        if case .named(let type) = shape, let object = catalog.blueprint.object(type) {
            (undeclared, declared) = (object.extra, object.fields.compactMap(\.path.steps.first))
        }
        guard
            let key = [catalog.blueprint.reasonKey, "cause"].first(where: {
                body[$0] == nil && !declared.contains(.key($0))
            })
        else {
            return body
        }
        switch undeclared?.unwrapped {
        case nil, .scalar(.string), .scalar(.json): body.set(.string(message), at: JSONPath(key: key))
        case .list(.scalar(.string)): body.set([.string(message)], at: JSONPath(key: key))
        default: break
        }
        return body
    }

    /// As little as the shape allows, with the message and the status where a name asks for them; nil to leave it out.
    private func value(
        of shape: Shape, named name: String, message: String, status: Int, depth: Int, _ isSaid: inout Bool
    ) -> JSONValue? {
        let isForMessage = !isSaid && Self.messageNames.contains { name.lowercased().hasSuffix($0) }
        switch shape.unwrapped {
        case .scalar(.string) where isForMessage:
            isSaid = true
            return .string(message)
        case .scalar(.int) where ["code", "status"].contains(where: name.lowercased().hasSuffix):
            return .number(JSONNumber(status))
        case .list(.scalar(.string)) where isForMessage:
            isSaid = true
            return [.string(message)]
        case .named(let type) where depth < 4 && (isForMessage || !shape.isOptional):
            guard let object = catalog.blueprint.object(type) else { break }
            let rank = { (field: Blueprint.Field) in Self.messageNames.firstIndex(of: field.name.lowercased()) ?? .max }
            var values: [String: JSONValue] = [:]
            for field in object.fields.filter(\.isOnModel).sorted(by: { rank($0) < rank($1) }) {
                values[field.name] = value(
                    of: field.shape, named: field.name, message: message, status: status, depth: depth + 1, &isSaid)
            }
            return RecordLayout(object.fields.filter { values[$0.name] != nil }).record(values)
        case .list where !shape.isOptional: return []
        case .map where !shape.isOptional: return [:]
        default: break
        }
        return shape.isOptional ? nil : catalog.synthesizer.value(of: shape, named: name, salt: 0)
    }
}
