import RestGenJSON

/// One way in which a value does not fit its shape.
package struct ValueFault: Error {
    package enum Reason: Sendable {
        case scalar(ScalarType, isNull: Bool)
        case notList, notObject, missing, tooDeep
        /// What lies `levels` steps above the field is not the list or object that its path goes through.
        case outside(isList: Bool, levels: Int)
        case unlisted([JSONValue])
        case unreadable(Codec, JSONValue)
        case broken(Constraints.Violation)
        case unknownKey(String, among: [String])
        case missingTag(String)
        /// With the names of the variants, as is `noVariant`.
        case unknownTag([String])
        case noVariant([String])
    }

    /// The innermost object around a fault.
    package struct Owner: Hashable, Sendable {
        package let type: Int
        /// How many steps of the fault's path lead to it.
        package let depth: Int
    }

    package let path: [JSONPath.Step]
    package let reason: Reason
    package var owner: Owner?

    /// Words that follow the value's name.
    package var message: String {
        switch reason {
        case .scalar(let scalar, let isNull): isNull ? "must not be null" : "must be \(scalar.phrase)"
        case .notList: "must be a list"
        case .notObject: "must be an object"
        case .missing: "is required"
        case .tooDeep: "is too deep: \(Nesting.TooDeep())"
        case .outside(let isList, _): "must be inside \(isList ? "a list" : "an object")"
        case .unlisted(let values): "must be one of " + values.prefix(12).map(\.description).joined(separator: ", ")
        case .unreadable: "is not in the expected format"
        case .broken(let violation): violation.message
        case .unknownKey(let key, _): "has the unknown key '\(key)'"
        case .missingTag(let tag): "must have the key '\(tag)'"
        case .unknownTag(let names), .noVariant(let names):
            "must be one of the variants " + names.joined(separator: ", ")
        }
    }
}
