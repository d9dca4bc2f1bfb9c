import Foundation
import RestGenRuntime

/// How `init(json:)` stands to `JSONDecoder` on one document. Any difference that is not listed is a finding.
enum DecoderComparison: CaseIterable {
    case bothRead
    case bothRefuse

    // The differences on purpose, which docs/models.md lists too.

    /// `JSONDecoder` takes some text that is not JSON in UTF-8, such as a trailing comma or a fault that it skips.
    case notJSON
    /// `JSONDecoder` takes 512 levels.
    case tooDeep
    /// `JSONDecoder` may take an integer with a point or an exponent through `Double`, and so round it.
    case inexactInteger
    /// `JSONDecoder` refuses a number that is too near zero for a `Double`, where this reads zero.
    case underflow
    /// `JSONDecoder` refuses what is plainly meant, such as null for a list or a number in quotes.
    case respelled

    init(_ data: Data) throws {
        let direct = (try? Plain(json: data)).map(SynthesisedPlain.init)
        guard let grammar = JSONGrammar(data), grammar.depth <= 256 else {
            try require(direct == nil, "text that is not JSON, or is too deep, is refused")
            let isTaken = (try? JSONDecoder().decode(SynthesisedPlain.self, from: data)) != nil
            self = !isTaken ? .bothRefuse : JSONGrammar(data) == nil ? .notJSON : .tooDeep
            return
        }
        let synthesised = try? JSONDecoder().decode(SynthesisedPlain.self, from: data)
        let throughCodable = (try? JSONDecoder().decode(Plain.self, from: data)).map(SynthesisedPlain.init)
        if direct == synthesised, direct == throughCodable {
            self = direct == nil ? .bothRefuse : .bothRead
        } else if direct != nil, synthesised == nil, Self.refusesTheKind(data) {
            self = .respelled
        } else if grammar.numbers.contains(where: Self.underflows) {
            self = .underflow
        } else if grammar.numbers.contains(where: Self.roundsToAnotherInteger) {
            self = .inexactInteger
        } else {
            throw Finding(
                description: "init(json:) gives \(direct as Any), a synthesised struct \(synthesised as Any), "
                    + "and Codable \(throughCodable as Any)")
        }
    }

    private static func refusesTheKind(_ data: Data) -> Bool {
        do {
            _ = try JSONDecoder().decode(SynthesisedPlain.self, from: data)
        } catch DecodingError.typeMismatch(let type, _), DecodingError.valueNotFound(let type, _) {
            return type != Bool.self
        } catch {}
        return false
    }

    private static func underflows(_ number: String) -> Bool {
        Double(number) == 0 && JSONNumber(text: number) != JSONNumber(0)
    }

    private static func roundsToAnotherInteger(_ number: String) -> Bool {
        guard Int64(number) == nil, let rounded = Double(number).flatMap(Int64.init(exactly:)) else { return false }
        return JSONNumber(text: number) != JSONNumber(rounded)
    }
}
