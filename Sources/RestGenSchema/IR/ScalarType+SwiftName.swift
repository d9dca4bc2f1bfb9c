extension ScalarType {
    /// The type that holds it in generated code, by which a transformer's `swift` can name it too.
    package var swiftName: String {
        switch self {
        case .string: "String"
        case .bool: "Bool"
        case .int: "Int"
        case .int64: "Int64"
        case .double: "Double"
        case .decimal: "Decimal"
        case .datetime: "Date"
        case .date: "CalendarDate"
        case .url: "URL"
        case .uuid: "UUID"
        case .data: "Data"
        case .json: "JSONValue"
        case .file: "RESTFile"
        }
    }
}
