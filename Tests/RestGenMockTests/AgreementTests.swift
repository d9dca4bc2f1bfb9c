import Foundation
import RestGenMock
import RestGenRuntime
import RestGenSchema
import Testing

@testable import RestGenWire

/// `restgen check`, the mock and a generated model judge the same seeded values of the types in `fit.restgen.yaml`.
@Suite struct AgreementTests {
    /// Every way in which the three are meant to disagree.
    private enum Difference: CaseIterable {
        /// In a schema these are slips. On the wire they come from a newer peer.
        case checkRefusesUnknownKeys, checkRefusesUnlistedValues
        /// A server keeps a variant that it does not know, and a client reads it as `unknown`.
        case mockKeepsUnknownTags
        /// A request need not hold what the server assigns.
        case mockSuppliesReadOnlyFields
        /// A client takes what the server has let through.
        case modelIgnoresConstraints, modelDropsLossyItems
        /// A client reads a number in quotes, null for a list and the like, which no request needs to hold.
        case modelReadsOtherSpellings
    }

    private static let models: [(name: String, type: any RESTValue.Type)] = [
        ("Scalars", FitScalars.self), ("Coded", FitCoded.self), ("Record", FitRecord.self), ("Word", FitWord.self),
        ("Place", FitPlace.self), ("Pet", FitPet.self), ("Tagged", FitTagged.self),
    ]

    private static let oddValues: [JSONValue] = [
        .null, true, 1, 2, 1.5, "", "1", "1,2", "1.50", "tabby", "collie", "black", "a text that is rather long", "-_8",
        "+/8=", "2024-02-29", "2023-02-29", "2024-02-29 09:30:00Z", "0E984725-C51C-4BF4-9960-E1C80E27ABA0", [],
        [1, "x"],
        [:], ["x": 1], ["x": 1, "y": 2], ["x": 1, "y": "no"],
    ]

    private let schema: String
    private let api: API

    init() throws {
        let file = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "fit.restgen.yaml")
        let text = try String(contentsOf: file, encoding: .utf8)
        (schema, api) = (text, try #require(SchemaLoader.load(path: "fit.yaml") { _ in Array(text.utf8) }.api))
    }

    @Test func theyAgreeButForTheNamedDifferences() throws {
        let (mock, blueprint) = (try MockServer(FitFixtures.blueprint), api.wire)
        var seen: Set<Difference> = []
        for (name, type) in Self.models {
            let index = try #require(api.types.firstIndex { $0.name == name })
            let values = samples(of: index, named: name, in: blueprint)
            var verdicts: Set<Bool> = []
            for (value, complaints) in zip(values, complaintsOfCheck(about: values, as: name)) {
                let note: Comment = "\(name): \(value); check says \(complaints)"
                let model = try? type.init(jsonValue: value)
                let variant = model.map(Mirror.init).flatMap {
                    $0.displayStyle == .enum ? $0.children.first?.label : nil
                }

                // The checker's client has no intended difference from the model, not even in the variant.
                let (read, faults) = ValueChecker.run(as: .client, types: blueprint.definition) {
                    try $0.check(value, as: .named(index))
                }
                #expect(faults.isEmpty == (model != nil), note)
                if let variant, case .union(let union) = blueprint.types[index] {
                    let chosen =
                        if case .variant(let chosen, _, _)? = read { union.variants[chosen].name } else { "unknown" }
                    #expect(chosen == variant, note)
                }

                let reply = try mock.call("POST /\(name)", value.description)
                let (fitsModel, fitsMock) = (model != nil && variant != "unknown", reply.status == 204)
                verdicts.insert(fitsMock)
                if fitsMock != fitsModel {
                    let difference = Self.difference(in: value, fitsMock: fitsMock, complaints: complaints)
                    seen.insert(try #require(difference, note))
                } else if complaints.isEmpty != fitsMock {
                    let kept = try model?.jsonValue()
                    let isUnlisted = ["kind", "coat"].contains { Self.isUnlisted(value[$0]) }
                    #expect(fitsMock && (isUnlisted || Self.loses(value, in: kept)), note)
                    seen.insert(isUnlisted ? .checkRefusesUnlistedValues : .checkRefusesUnknownKeys)
                }
                #expect(!complaints.isEmpty || (fitsMock && fitsModel), note)
            }
            #expect(verdicts == [true, false], "\(name)")
        }
        #expect(seen == Set(Difference.allCases))
    }

    @Test func aBase64URLDefaultIsOneValueEverywhere() throws {
        let token = try #require(
            api.types.first { $0.name == "Coded" }.flatMap { api.object($0.id)?.field(named: "token") })
        #expect(token.defaultValue == "+/8=" && token.wire.defaultValue == "-_8")
        #expect(try FitCoded(jsonValue: [:]).token == Data([0xFB, 0xFF]))
    }

    /// Values that fit, each with up to two parts replaced, removed or added.
    private func samples(of index: Int, named name: String, in blueprint: Blueprint) -> [JSONValue] {
        var random = SeededRandom(seed: 11, name, salt: 0)
        func changed(_ value: JSONValue) -> JSONValue {
            let odd = Self.oddValues[random.below(Self.oddValues.count)]
            guard var members = value.object, !members.isEmpty, random.below(12) > 0 else { return odd }
            let key = Array(members.keys)[random.below(members.count)]
            switch random.below(8) {
            case 0: members["stray"] = odd
            case 1: members[key] = nil
            default: members[key] = members[key].map(changed)
            }
            return .object(members)
        }
        let synthesizer = Synthesizer(blueprint: blueprint, seed: 11)
        return (1...300).map { salt in
            (0..<salt % 3).reduce(synthesizer.value(of: .named(index), named: name, salt: salt)) { value, _ in
                changed(value)
            }
        }
    }

    /// The errors for each value as a default. They are in a JSON file, where no string may go without quotes.
    private func complaintsOfCheck(about values: [JSONValue], as name: String) -> [[String]] {
        let fields = values.enumerated().map { #""f\#($0)": {"type": "\#(name)", "default": \#($1)}"# }
        let probes = #"{"types": {"Probe": {"fields": {"# + fields.joined(separator: ",\n") + "}}}}"
        let loaded = SchemaLoader.load(path: "fit.yaml") {
            Array(($0.hasSuffix(".json") ? probes : schema + "include: [probes.json]\n").utf8)
        }
        let byLine = Dictionary(grouping: loaded.diagnostics, by: \.location.line)
        return values.indices.map { byLine[$0 + 1]?.map(\.message) ?? [] }
    }

    private static func difference(in value: JSONValue, fitsMock: Bool, complaints: [String]) -> Difference? {
        func says(_ words: String) -> Bool { complaints.contains { $0.contains(words) } }
        if fitsMock {
            if value["type"] != nil, says("variant") { return .mockKeepsUnknownTags }
            return value["coat"] != nil && value["id"] == nil ? .mockSuppliesReadOnlyFields : nil
        }
        if says("must have a length of at most 12") { return .modelIgnoresConstraints }
        if says("at 'counts[") { return .modelDropsLossyItems }
        let respelled = [
            "expected a string, found", "expected a list, found null", "found a list", "found an empty list",
            "fits the variant", "cannot read", "is not a listed",
        ]
        return respelled.contains(where: says) || value.description.contains(#/"-?\d[\d.]*"/#)
            ? .modelReadsOtherSpellings : nil
    }

    private static func isUnlisted(_ value: JSONValue?) -> Bool {
        value?.string.map { !["tabby", "black"].contains($0) } ?? false
    }

    /// Whether `value` has a key that the model did not keep, or null under a key that it may not have.
    private static func loses(_ value: JSONValue, in kept: JSONValue?) -> Bool {
        (value.object ?? [:]).contains { key, member in
            kept?[key].map { loses(member, in: $0) } ?? (key == "stray" || key == "y" || !member.isNull)
        }
    }
}
