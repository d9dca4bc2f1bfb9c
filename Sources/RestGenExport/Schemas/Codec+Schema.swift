import RestGenJSON
import RestGenWire

extension Codec {
    /// What the wire holds. `plain` describes what the codec reads from it, and is asked only where that shows.
    func schema(plain: () -> JSONValue) -> JSONValue {
        switch self {
        case .epochSeconds: return JSONValue.type("number").documented("Seconds since 1970, in UTC.")
        case .epochMilliseconds: return JSONValue.type("number").documented("Milliseconds since 1970, in UTC.")
        case .decimalString: return Self.numeral.adding(["format": "decimal"])
        case .doubleString: return Self.numeral
        case .intString: return ["type": "string", "pattern": "^[+-]?[0-9]+$"]
        case .intBool: return ["type": "integer", "enum": [0, 1]]
        case .commaList: return JSONValue.type("string").documented("Items joined by commas.")
        case .emptyAsNull: return ["anyOf": [plain(), ["const": ""]]]
        case .base64url: return ["type": "string", "contentEncoding": "base64url"]
        case .day(let format): return JSONValue.type("string").documented("A date as `\(format)`.")
        case .instant(let format): return JSONValue.type("string").documented("A time in UTC as `\(format)`.")
        case .table(let pairs):
            let rows = pairs.map { "`\($0.wire)` stands for `\($0.value)`" }.joined(separator: ", ")
            let type = pairs.allSatisfy { $0.wire.string != nil } ? "string" : nil
            return JSONValue.members(["type": .text(type), "enum": .array(pairs.map(\.wire))]).documented(rows + ".")
        }
    }

    private static let numeral: JSONValue = [
        "type": "string", "pattern": #"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"#,
    ]
}
