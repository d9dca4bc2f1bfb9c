import RestGenJSON
import Testing

struct WriterTests {
    @Test func anObjectThatKeepsItsTextIsWrittenAsItIsNow() {
        let kept = (["a": 1, "b": ["c": "\n"]] as JSONObject).spelled
        #expect(JSONValue.array([.object(kept)]).description == #"[{"a":1,"b":{"c":"\n"}}]"#)
        #expect(JSONValue.object(kept).prettyDescription.hasPrefix("{\n  \"a\": 1,\n"))
        var (changed, shorter, longer, deeper) = (kept, kept, kept, JSONValue.object(kept))
        (changed["b"], shorter["b"]) = (2, nil)
        longer.addIfAbsent("d", true)
        deeper.set(.null, at: JSONPath(steps: [.key("b"), .key("c")]))
        #expect(
            [.object(changed), .object(shorter), .object(longer), deeper].map(\JSONValue.description) == [
                #"{"a":1,"b":2}"#, #"{"a":1}"#, #"{"a":1,"b":{"c":"\n"},"d":true}"#, #"{"a":1,"b":{"c":null}}"#,
            ])
    }

    /// Eight bytes are looked at together, so each place in a word is a case of its own.
    @Test func everyByteInEveryPlaceIsEscapedIfNeedBeAndReadBack() throws {
        for scalar in (0...0xFF as ClosedRange<UInt8>).map(Unicode.Scalar.init) {
            for place in 0..<18 {
                let text = String(repeating: "#", count: place) + String(scalar) + String(repeating: " ", count: 17)
                let json = JSONValue.string(text).description
                let isPlain = scalar.value >= 0x20 && scalar != "\"" && scalar != "\\"
                #expect((json == "\"\(text)\"") == isPlain)
                #expect(try JSONValue(parsing: json) == .string(text))
            }
        }
    }
}
