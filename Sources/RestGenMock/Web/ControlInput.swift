import Foundation
import RestGenHTTPServer

/// The named values that a control was sent. Each fault is a 400 that names its key.
struct ControlInput {
    private let values: JSONObject

    init(bodyOf request: MockRequest, keys: [String]) throws {
        let body: JSONValue
        do {
            body = try JSONValue(json: request.body)
        } catch {
            throw HTTPFault(400, "the body must be a JSON object: \(error)")
        }
        guard let object = body.object else { throw HTTPFault(400, "the body must be a JSON object") }
        try self.init(object, keys: keys)
    }

    init(queryOf request: MockRequest, keys: [String]) throws {
        var values = JSONObject()
        for case (let name, let text?) in request.query.mapValues(\.last).sorted(by: { $0.key < $1.key }) {
            values[name] = JSONNumber(text: text).map(JSONValue.number) ?? .string(text)
        }
        try self.init(values, keys: keys)
    }

    private init(_ values: JSONObject, keys: [String]) throws {
        if let unknown = values.keys.first(where: { !keys.contains($0) }) {
            throw HTTPFault(400, "unknown key '\(unknown)'; the keys are: \(keys.joined(separator: ", "))")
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
        if let key = keys.first(where: { self[$0] != nil }) { throw HTTPFault(400, "'\(key)' cannot go with \(other)") }
    }

    private func read<Value>(_ key: String, as phrase: String, _ convert: (JSONValue) -> Value?) throws -> Value? {
        guard let given = self[key] else { return nil }
        guard let value = convert(given) else { throw HTTPFault(400, "'\(key)' must be \(phrase)") }
        return value
    }
}
