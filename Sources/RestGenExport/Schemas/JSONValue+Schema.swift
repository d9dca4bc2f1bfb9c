import RestGenJSON
import RestGenSchema
import RestGenWire

/// Changes to a value that is a JSON Schema.
extension JSONValue {
    static func type(_ name: String, format: String? = nil) -> JSONValue {
        .members(["type": .string(name), "format": .text(format)])
    }

    var orNull: JSONValue {
        if object?.isEmpty == true || self["type"]?.array != nil { return self }
        if let type = self["type"], self["enum"] == nil { return adding(["type": [type, "null"]]) }
        let choices = object?.count == 1 ? self["anyOf"]?.array : nil
        return ["anyOf": .array((choices ?? [self]) + [.type("null")])]
    }

    /// Also for operations and parameters. `doc` goes before what the description already says.
    func documented(_ doc: String?, _ deprecation: Deprecation? = nil) -> JSONValue {
        let paragraphs = [doc, self["description"]?.string, deprecation?.message.map { "Deprecated: " + $0 }]
        return adding([
            "description": .text(paragraphs.compactMap { $0 }.joined(separator: "\n\n")),
            "deprecated": .flag(deprecation != nil),
        ])
    }

    func constrained(by limits: Constraints, as shape: Shape) -> JSONValue {
        let (least, most) = (JSONValue.count(limits.minLength), JSONValue.count(limits.maxLength))
        switch shape {
        case .list: return adding(["minItems": least, "maxItems": most])
        case .map: return adding(["minProperties": least, "maxProperties": most])
        case .scalar, .named, .optional, .coded:
            return adding([
                "minimum": limits.min.map(JSONValue.number), "maximum": limits.max.map(JSONValue.number),
                "minLength": least, "maxLength": most, "pattern": .text(limits.pattern?.source),
            ])
        }
    }
}
