/// Where a refusal's body says which fields were wrong.
struct FieldErrorShape: Sendable {
    private typealias Message = (steps: [String], text: String)

    /// Where the common frameworks have them, what they call the field of an entry, and what they call its text.
    private static let places: [String] = ["errors", "detail", "violations", "invalid-params", "issues", "fieldErrors"]
    private static let fieldKeys: [String] = ["field", "loc", "path", "param", "propertyPath", "propertyName", "name"]
    private static let textKeys: [String] = [
        "message", "msg", "defaultMessage", "errorMessage", "description", "reason", "detail", "title", "code",
    ]

    var path: JSONPath? = JSONPath(key: "errors")
    var field: JSONPath?
    var message: JSONPath?
    var status: Int = 422

    /// Messages by Swift name. Those that name no field are under `base`, as Rails has them.
    func read(_ response: RESTResponse, models: [any RESTModel.Type], envelope: JSONPath?) -> [String: [String]] {
        guard (400..<500).contains(response.status), let root = try? JSONValue(json: response.json) else { return [:] }
        var found: [Message] = []
        // At the root, any error's body would pass for field errors: Django's 404 is {"detail": "Not found."}.
        if response.status == status || path != nil, let errors = path.map({ root[$0] }) ?? root {
            found = messages(in: errors, areEntries: field != nil || path != nil && errors.array != nil)
        }
        if found.isEmpty, response.status == 400 || response.status == 422 {
            found = Self.usual(in: root, models: models)
        }
        let outer = ["data", "attributes", "body", "query", "$"] + [envelope?.description].compactMap { $0 }
        var result: [String: [String]] = [:]
        for (written, text) in found {
            // A way may start outside the record: /data/attributes/title, ["body", "title"], $.title.
            let all = written.flatMap { step in
                Self.isField(step, of: models) ? [step] : step.split { ".[]".contains($0) }.map(String.init)
            }
            let steps = all.dropLast().drop { outer.contains($0) && !Self.isField($0, of: models) } + all.suffix(1)
            let names = models.lazy.map { $0.swiftNames(of: steps) }.first { $0 != Array(steps) } ?? Array(steps)
            result[
                names.isEmpty || names == ["$"] || written == ["body"] && !Self.isField("body", of: models)
                    ? "base" : names.joined(separator: "."), default: []
            ].append(text)
        }
        return result
    }

    /// For a server whose schema does not say, or says wrongly.
    private static func usual(in root: JSONValue, models: [any RESTModel.Type]) -> [Message] {
        let plain = FieldErrorShape()
        let bodies = [root, root["error"]].compactMap { $0 }
        let violations = bodies.flatMap { $0["details"]?.array ?? [] }.compactMap {
            $0["fieldViolations"] ?? $0["field_violations"]
        }
        for errors in bodies.flatMap({ body in places.compactMap { body[$0] } }) + violations + [root]
        where errors.array != nil || errors.object != nil && errors != root {
            if case let found = plain.messages(in: errors, areEntries: errors.array != nil), !found.isEmpty {
                return found
            }
        }
        // NestJS starts each sentence with its field.
        if let sentences = root["message"]?.array?.compactMap(\.string), root["statusCode"] != nil {
            return sentences.map { sentence in
                let way = String(sentence.prefix { $0 != " " })
                return (isField(String(way.prefix { $0 != "." }), of: models) ? [way] : [], sentence)
            }
        }
        let members = root.object ?? [:]
        let isAllErrors = members.allSatisfy { $0.value.array != nil || $0.value.object != nil }
        let namesField = members.keys.contains { isField($0, of: models) || $0 == "non_field_errors" || $0 == "base" }
        return isAllErrors && namesField ? plain.messages(in: root, areEntries: false) : []
    }

    private static func isField(_ key: String, of models: [any RESTModel.Type]) -> Bool {
        models.contains { $0.hasField(calledByServer: key) }
    }

    private func messages(in errors: JSONValue, areEntries: Bool) -> [Message] {
        areEntries ? (errors.array ?? [errors]).flatMap(read) : collect(errors, steps: [])
    }

    private func read(entry: JSONValue) -> [Message] {
        guard entry.object != nil else { return entry.scalarText.map { [([], $0)] } ?? [] }
        func first(_ keys: [String]) -> JSONValue? { keys.lazy.compactMap { entry[$0] }.first { !$0.isNull } }
        var steps: [String] = []
        switch field.map({ entry[$0] }) ?? first(Self.fieldKeys) ?? entry["source"]?["pointer"] {
        case .array(let items)?: steps = items.compactMap { $0.scalarText }
        case .string(let text)? where text.hasPrefix("/"): steps = text.split(separator: "/").map { String($0) }
        case let other: steps = other?.scalarText.map { [$0] } ?? []
        }
        let texts = collect(message.flatMap { entry[$0] } ?? first(Self.textKeys) ?? .null, steps: [])
        return texts.isEmpty ? [(steps, "is invalid")] : texts.map { (steps, $0.text) }
    }

    private func collect(_ value: JSONValue, steps: [String]) -> [Message] {
        guard steps.count < 16 else { return [] }
        switch value {
        case .object(let object):
            return object.flatMap { collect($0.value, steps: steps + [$0.key]) }
        case .array(let items):
            return items.enumerated().flatMap { index, item in
                (item.scalarText ?? (item["message"] ?? item["error"])?.scalarText).map { [(steps, $0)] }
                    ?? collect(item, steps: steps + [String(index)])
            }
        case .string(let text):
            return [(steps, text)]
        case .null, .bool, .number:
            return []
        }
    }
}

extension RESTModel {
    fileprivate static func swiftNames(of steps: ArraySlice<String>) -> [String] {
        restCoder.swiftNames(of: steps.prefix(16))
    }

    fileprivate static func hasField(calledByServer key: String) -> Bool { plan.field(calledByServer: key) != nil }
}
