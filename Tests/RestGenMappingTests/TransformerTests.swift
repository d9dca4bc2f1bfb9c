import Foundation
import RestGenRuntime
import Testing

extension LabTransformers {
    static let region: RESTTransformer<String, Locale.Region> = RESTTransformer(
        read: { Locale.Region($0) }, write: { $0.identifier })
}

@Suite struct TransformerTests {
    @Test func oneDeclaredInAnExtensionIsUsed() throws {
        #expect(try Place(reading: #"{"region":"NO"}"#).region == Locale.Region("NO"))
        #expect(try Place(region: Locale.Region("SE")).written == #"{"region":"SE"}"#)
        #expect(try Place().written == "{}")
    }

    @Test func aRegisteredOneWayTransformerReadsButDoesNotWrite() throws {
        RESTTransformerRegistry.shared.register(RESTTransformer<String, Int>(read: { $0.count }), as: "length")
        let measured = try Measured(reading: #"{"size":"four"}"#)
        #expect(measured.size == 4)
        let error = #expect(throws: RESTEncodingError.self) { try measured.jsonData() }
        #expect(error?.description == "cannot write size: its transformer is one-way")
    }

    @Test func oneThatWasNeverWrittenSaysSo() {
        let error = #expect(throws: RESTDecodingError.self) { try Unfinished(reading: #"{"size":"x"}"#) }
        #expect(error?.description.contains("no transformer 'unwritten' is registered") == true)
    }

    @Test func theRegistryChecksTypes() throws {
        let registry = RESTTransformerRegistry()
        let flag: RESTTransformer<Int, Bool> = try registry.transformer(named: "intBool")
        #expect(try flag.read(1))
        #expect(throws: RESTTransformerRegistry.LookupError.self) {
            let _: RESTTransformer<String, Bool> = try registry.transformer(named: "intBool")
        }
    }

    @Test func chainsRunBothWays() throws {
        let numbers = RESTTransformer.commaList.then(RESTTransformer<String, Int>.intString.list)
        #expect(try numbers.read("1,-2") == [1, -2])
        #expect(try numbers.write([3, 4]) == "3,4")
        #expect(!numbers.then(RESTTransformer(read: { $0.count })).isReversible)
    }

    @Test func whatCannotBeReadBackIsNotWritten() {
        #expect(throws: RESTEncodingError.self) { try RESTTransformer.commaList.write(["a,b"]) }
    }

    @Test func epochSecondsWritesWholeSeconds() throws {
        #expect(try RESTTransformer.epochSeconds.write(Date(timeIntervalSince1970: 5.75)) == 5)
        #expect(try RESTTransformer.epochSeconds.read(5.75).timeIntervalSince1970 == 5.75)
    }
}
