import Foundation
import RestGenJSON
import RestGenTestSupport

/// Changes a document as a tree, since few changes to its bytes would get past the checks of its syntax and keys.
struct TreeMutator {
    private static let oddValues: [JSONValue] = [
        .null, true, "", [], [:], 0, -1, 1, 2, 0.5, 1e308, -1e308, 9_223_372_036_854_775_807,
        -9_223_372_036_854_775_808, "none", "self", "id", "\u{301}", "a\nb", "\0", "👍", "_", "9", "a.b", "[0]", "[-1]",
    ]

    /// Every member of every seed, and their values by key.
    private var members: [(key: String, value: JSONValue)] = []
    private var values: [String: [JSONValue]] = [:]

    init(seeds: [Data]) {
        for seed in seeds { members += Self.members(of: Pipeline.node(of: seed)?.json ?? .null) }
        for (key, value) in members { values[key, default: []].append(value) }
    }

    /// Nil if the data is no document. `scramble` changes some bytes of a text.
    func mutate(_ data: Data, using random: inout SeededGenerator, scramble: (String) -> String) -> Data? {
        guard var root = (try? JSONValue(parsing: data.text)) ?? Pipeline.node(of: data)?.json,
            let path = Self.paths(in: root).randomElement(using: &random), let old = root[path]
        else { return nil }
        let own = Self.members(of: root)
        guard let donor = (Bool.random(using: &random) ? own : members).randomElement(using: &random) else {
            return nil
        }
        let odd = Self.oddValues.randomElement(using: &random) ?? .null
        var new = odd
        switch (Int.random(in: 0..<8, using: &random), old) {
        case (0...4, .object(var object)) where !object.isEmpty:
            let key = object.keys.randomElement(using: &random) ?? ""
            switch Int.random(in: 0..<6, using: &random) {
            case 0: object[key] = nil
            case 1: object[scramble(key)] = object[key]
            case 2: object[odd.string ?? donor.key] = object[key]
            default: object[donor.key] = donor.value
            }
            new = .object(object)
        case (0...2, .array(let items)): new = .array(items + [(items + [odd]).randomElement(using: &random) ?? odd])
        case (3, .array(let items)): new = .array(Array(items.dropFirst()))
        case (0...1, .string(let text)): new = .string(scramble(text))
        case (2, .string): new = .string(donor.key)
        case (0...2, .number(let number)): new = JSONNumber(text: scramble(number.text)).map(JSONValue.number) ?? odd
        case (3...5, _):
            if case .key(let key)? = path.steps.last { new = values[key]?.randomElement(using: &random) ?? odd }
        case (6, _): new = donor.value
        default: break
        }
        root.set(new, at: path)
        return Data(root.description.utf8)
    }

    private static func members(of value: JSONValue) -> [(key: String, value: JSONValue)] {
        Array(value.object ?? [:]) + (value.array ?? value.object?.values ?? []).flatMap(members)
    }

    private static func paths(in value: JSONValue, at steps: [JSONPath.Step] = []) -> [JSONPath] {
        [JSONPath(steps: steps)] + (value.object ?? [:]).flatMap { paths(in: $0.value, at: steps + [.key($0.key)]) }
            + (value.array ?? []).enumerated().flatMap { paths(in: $1, at: steps + [.index($0)]) }
    }
}
