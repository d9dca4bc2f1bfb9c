import Foundation
import RestGenRuntime
import RestGenSchema
import RestGenTestSupport
import RestGenXML
import Testing

struct RoundTripTests {
    @Test(arguments: ["plain", "rails", "django"]) func seededValuesSurviveWriting(style: String) throws {
        let schema = try LoadedSchema.shopText().replacing("name: Shop", with: "name: Shop\n  style: \(style)")
        let format = RESTXMLFormats(try LoadedSchema(text: schema).checked().wire).format(of: "echo")
        var random = SeededGenerator(seed: 13)
        for _ in 0..<300 {
            let sample = Self.sample(&random)
            let document = try format.body(from: sample.jsonData(), as: .request)
            let json = try format.json(from: document, contentType: "application/xml", as: .reply)
            #expect(try Sample(json: json) == sample, "\(String(decoding: document, as: UTF8.self))")
        }
    }

    private static func sample(_ random: inout SeededGenerator) -> Sample {
        let pieces = [
            "007", "1", "true", " ", "\n", "\r\n", "\t", "<", "&amp;", "]]>", "\"", "é", "\u{301}", "😀", "nil",
        ]
        func count() -> Int { Int.random(in: 0...2, using: &random) }
        func number() -> Int { Int.random(in: .min ... .max, using: &random) >> (count() * 31) }
        func text() -> String { (0..<count()).map { _ in pieces.randomElement(using: &random) ?? "" }.joined() }
        let square = Square(side: number(), label: text())
        return Sample(
            text: text(), flag: count() == 0, count: count() == 0 ? nil : number(), ratio: Double(number()) / 7,
            size: Size(rawValue: count()), bytes: Data(text().utf8), words: (0..<count()).map { _ in text() },
            grid: (0..<count()).map { _ in (0..<count()).map { _ in number() } },
            scores: Dictionary(uniqueKeysWithValues: ["a_b", "é.1"].prefix(count()).map { ($0, number()) }),
            figure: count() == 0 ? .round(Round(radius: Double(number()))) : .square(square),
            either: [.number(number()), .text("0" + text() + "7"), .square(square)][count()], city: "c" + text(),
            seen: Date(timeIntervalSince1970: Double(count() * 1_000_000)))
    }
}
