import Foundation
import Testing

/// `RESTGEN_SEEDS=50` compares so many thousands of documents in place of two.
private let thousands: Int = max(2, ProcessInfo.processInfo.environment["RESTGEN_SEEDS"].flatMap { Int($0) } ?? 0)

@Suite struct DecoderAgreementTests {
    @Test func randomDocumentsAreReadOrRefusedAlike() {
        var counts: [DecoderComparison: Int] = [:]
        for seed in 0..<UInt64(thousands * 1000) {
            var document = RandomDocument(seed: seed)
            let data = document.plain()
            #expect(throws: Never.self, "\(data.text)") { counts[try DecoderComparison(data), default: 0] += 1 }
        }
        #expect(counts[.bothRead, default: 0] > thousands * 300, "\(counts)")
        #expect(counts[.bothRefuse, default: 0] > thousands * 200, "\(counts)")
    }

    @Test(arguments: [
        (#""other": 1"#, DecoderComparison.bothRead), (#""big": 0.5"#, .bothRefuse), (#""note": "","#, .notJSON),
        (#""other": 01"#, .notJSON), (#""big": 1.00000000000000000001"#, .inexactInteger),
        (#""gaps": [1e-400]"#, .underflow), (#""\ud83d": 1"#, .bothRefuse),
        (#""other": "# + String(repeating: "[", count: 256) + String(repeating: "]", count: 256), .tooDeep),
    ])
    func eachDifferenceOnPurposeIsOne(member: String, expected: DecoderComparison) throws {
        let text = #"{"text": "", "count": 0, "ratio": 0, "flag": false, "tags": [], "# + member + "}"
        #expect(try DecoderComparison(Data(text.utf8)) == expected)
    }
}
