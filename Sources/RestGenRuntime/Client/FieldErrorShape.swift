/// Where a refusal's body says which fields were wrong.
struct FieldErrorShape: Sendable {
    var path: JSONPath? = JSONPath(key: "errors")
    var field: JSONPath?
    var message: JSONPath?
    var status: Int = 422

    /// Messages by Swift name. Those that name no field are under `base`, as Rails has them.
    func read(_ response: RESTResponse, models: [any RESTModel.Type]) -> [String: [String]] {
        // At the root, any error's body would pass for field errors: Django's 404 is {"detail": "Not found."}.
        guard response.status == status || (path != nil && (400..<500).contains(response.status)),
            let root = try? JSONValue(json: response.body), let errors = path.map({ root[$0] }) ?? root
        else { return [:] }
        var found: [(steps: [String], text: String)] = []
        if case .array(let entries) = errors, field != nil || path != nil {
            for entry in entries { found += read(entry: entry) }
        } else if field != nil {
            found = read(entry: errors)
        } else {
            collect(errors, steps: [], into: &found)
        }
        var result: [String: [String]] = [:]
        for (steps, text) in found { result[Self.name(of: steps, in: models), default: []].append(text) }
        return result
    }

    private func read(entry: JSONValue) -> [(steps: [String], text: String)] {
        guard case .object(let object) = entry else { return entry.scalarText.map { [([], $0)] } ?? [] }
        var steps: [String] = []
        switch field.map({ entry[$0] }) ?? object["field"] {
        case .array(let items)?: steps = items.compactMap { $0.scalarText }
        case .string(let text)? where text.hasPrefix("/"): steps = text.split(separator: "/").map { String($0) }
        case let other: steps = other?.scalarText.map { [$0] } ?? []
        }
        var texts: [(steps: [String], text: String)] = []
        let stated: JSONValue? = message.map { entry[$0] } ?? object["message"]
        collect(stated ?? object["code"] ?? .null, steps: [], into: &texts)
        // A pointer or a list of steps starts outside the record: /data/attributes/title, ["body", "title"].
        steps = Array(steps.drop { ["data", "attributes", "body", "query"].contains($0) && $0 != steps.last })
        return texts.isEmpty ? [(steps, "is invalid")] : texts.map { (steps, $0.text) }
    }

    private func collect(_ value: JSONValue, steps: [String], into found: inout [(steps: [String], text: String)]) {
        guard steps.count < 16 else { return }
        switch value {
        case .object(let object):
            for (key, member) in object { collect(member, steps: steps + [key], into: &found) }
        case .array(let items):
            for (index, item) in items.enumerated() {
                if let text = item.scalarText {
                    found.append((steps, text))
                } else if case .object(let object) = item,
                    let text = (object["message"] ?? object["error"])?.scalarText
                {
                    found.append((steps, text))
                } else {
                    collect(item, steps: steps + [String(index)], into: &found)
                }
            }
        case .string(let text):
            found.append((steps, text))
        case .null, .bool, .number:
            break
        }
    }

    private static func name(of steps: [String], in models: [any RESTModel.Type]) -> String {
        guard let first = steps.first else { return "base" }
        func swiftName(_ key: String) -> String? {
            models.compactMap { WireCoding.fieldName(forWireKey: key, in: $0) }.first
        }
        if let name = swiftName(steps.joined(separator: ".")) { return name }
        return ([swiftName(first) ?? first] + steps.dropFirst()).joined(separator: ".")
    }
}
