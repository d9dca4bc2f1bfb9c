import RestGenJSON

extension Synthesizer {
    /// A checked value as a server keeps it: with no undeclared key, with defaults filled in, with null for what is
    /// unset, and with a value made up for each read-only field that it lacks.
    package func completed(_ value: CheckedValue) -> JSONValue {
        value.json { object in
            var values = completed(object.values, of: object.fields)
            for field in object.fields
            where values[field.name] == nil && field.isReadOnly && !field.shape.isOptional && field.defaultValue == nil
            {
                values[field.name] = self.value(for: field, in: object.name, salt: 0)
            }
            return RecordLayout(object.fields).record(values, extras: completed(object.extras))
        }
    }

    /// Only the fields that have a value. One that cannot be null takes its default for null.
    package func completed(_ values: [String: CheckedValue], of fields: [Blueprint.Field]) -> [String: JSONValue] {
        var result: [String: JSONValue] = [:]
        for field in fields {
            guard let value = values[field.name].map(completed) else { continue }
            result[field.name] = value.isNull && !field.shape.isOptional ? field.defaultValue ?? value : value
        }
        return result
    }

    package func completed(_ extras: [CheckedValue.Member]) -> JSONObject {
        JSONObject(extras.map { ($0.key, completed($0.value)) })
    }
}
