import Foundation
import RestGenJSON

/// The named values that a control was sent. Each fault is a 400 that names its key.
struct ControlInput {
    private let values: JSONObject

    init(bodyOf request: MockRequest, keys: [String]) throws {
        let body: JSONValue
        do {
            body = try request.body.withUnsafeBytes { try JSONValue(parsing: $0) }
        } catch {
            throw WebError(400, "the body must be a JSON object: \(error)")
        }
        guard let object = body.object else { throw WebError(400, "the body must be a JSON object") }
        try self.init(object, keys: keys)
    }

    init(queryOf request: MockRequest, keys: [String]) throws {
        var values = JSONObject()
        for pair in request.target.drop(while: { $0 != "?" }).dropFirst().split(separator: "&") {
            let name = pair.prefix { $0 != "=" }
            let text = String(pair.dropFirst(name.count + 1))
            values[String(name)] = JSONNumber(text: text).map(JSONValue.number) ?? .string(text)
        }
        try self.init(values, keys: keys)
    }

    private init(_ values: JSONObject, keys: [String]) throws {
        if let unknown = values.keys.first(where: { !keys.contains($0) }) {
            throw WebError(400, "unknown key '\(unknown)'; the keys are: \(keys.joined(separator: ", "))")
        }
        self.values = values
    }

    /// Null counts as absent.
    subscript(key: String) -> JSONValue? { values[key].flatMap { $0.isNull ? nil : $0 } }

    func integer(_ key: String, in range: ClosedRange<Int>) throws -> Int? {
        try read(key, as: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            $0.int.flatMap { range.contains($0) ? $0 : nil }
        }
    }

    func fraction(_ key: String) throws -> Double? {
        try read(key, as: "a number from 0 to 1") { $0.double.flatMap { $0 >= 0 && $0 <= 1 ? $0 : nil } }
    }

    func text(_ key: String) throws -> String? { try read(key, as: "a string") { $0.string } }

    func refuse(_ keys: [String], beside other: String) throws {
        if let key = keys.first(where: { self[$0] != nil }) { throw WebError(400, "'\(key)' cannot go with \(other)") }
    }

    private func read<Value>(_ key: String, as phrase: String, _ convert: (JSONValue) -> Value?) throws -> Value? {
        guard let given = self[key] else { return nil }
        guard let value = convert(given) else { throw WebError(400, "'\(key)' must be \(phrase)") }
        return value
    }
}
