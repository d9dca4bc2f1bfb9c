import RestGenRuntime
import RestGenWire

extension ListStyle {
    /// The items that a parameter's texts hold in this style, without empty ones.
    func words(in texts: [String]) -> [String] {
        let separator: Character? = self == .comma ? "," : self == .pipe ? "|" : self == .space ? " " : nil
        return texts.flatMap { $0.split { $0 == separator }.map(String.init) }
    }

    /// The value that one text, or a list of repeated ones, stands for in this style.
    func value(of written: JSONValue, named name: String) throws -> JSONValue {
        guard written != "", written.object == nil else { return written }
        let texts = (written.array ?? [written]).compactMap(\.string)
        func items(_ separator: Character) -> [String] {
            texts.flatMap { $0.split(separator: separator, omittingEmptySubsequences: false).map(String.init) }
        }
        func parsed(_ text: String) throws -> JSONValue {
            // A browser gives a part of JSON a file name, so it has been read as a file.
            if let value = (try? JSONValue(parsing: text))
                ?? Base64.data(from: text).flatMap({ try? JSONValue(json: $0) })
            {
                return value
            }
            throw Refusal(status: 400, message: "'\(name)' must be JSON text")
        }
        switch self {
        case .repeat, .brackets, .flat, .bare: return written
        case .comma: return .array(items(",").map(JSONValue.string))
        case .space: return .array(items(" ").map(JSONValue.string))
        case .pipe: return .array(items("|").map(JSONValue.string))
        case .json: return try texts.last.map(parsed) ?? written
        case .jsonItems: return .array(try texts.map(parsed))
        case .pairs:
            let words = items(",")
            guard words.count.isMultiple(of: 2) else {
                throw Refusal(status: 400, message: "'\(name)' must be keys and values in turn, joined by commas")
            }
            return .object(
                JSONObject(stride(from: 0, to: words.count, by: 2).map { (words[$0], .string(words[$0 + 1])) }))
        }
    }
}
