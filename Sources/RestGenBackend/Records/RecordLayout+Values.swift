import RestGenBlueprint
import RestGenRuntime

extension RecordLayout {
    static func isArray(_ fields: [Blueprint.Field]) -> Bool {
        if case .index = fields.first?.path.steps.first { true } else { false }
    }

    /// A field with no value gets its default, or null. Null among the extras is left out.
    func record(_ values: [String: JSONValue], extras: JSONObject = [:]) -> JSONValue {
        var record = record { field, _ in values[field.name] ?? field.defaultValue ?? .null }
        for (key, value) in extras where !value.isNull { record.set(value, at: JSONPath(key: key)) }
        return record
    }
}
