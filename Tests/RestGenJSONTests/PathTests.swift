import RestGenJSON
import Testing

@Suite struct PathTests {
    @Test(
        arguments: [
            ("a.b", [.key("a"), .key("b")]), ("a[0].b", [.key("a"), .index(0), .key("b")]),
            ("[1][-1]", [.index(1), .index(-1)]),
            (#"app\.build"#, [.key("app.build")]), (#"f\[x]\\"#, [.key(#"f[x]\"#)]),
        ] as [(String, [JSONPath.Step])])
    func readsAndWritesPaths(text: String, steps: [JSONPath.Step]) throws {
        #expect(try JSONPath(parsing: text).steps == steps)
        #expect(JSONPath(steps: steps).description == text)
    }

    @Test(arguments: [
        "", ".a", "a.", "a..b", "a[", "a[x]", "a[]", "a[0]b", "a\\", "a[10000]", "a[-9223372036854775808]",
    ])
    func refusesOtherText(text: String) {
        #expect(throws: JSONPath.SyntaxError.self) { try JSONPath(parsing: text) }
    }

    @Test func settingPadsArraysWithNull() throws {
        var value = JSONValue.null
        value.set(1, at: try JSONPath(parsing: "a[2].b"))
        value.set(2, at: try JSONPath(parsing: "c[-2]"))
        #expect(value.description == #"{"a":[null,null,{"b":1}],"c":[2,null]}"#)
        #expect(value[try JSONPath(parsing: "a[-1].b")] == 1)
        #expect(value[try JSONPath(parsing: "a[3].b")] == nil)
    }

    @Test func aLargeObjectKeepsItsOrderThroughChanges() {
        var object = JSONObject((0..<40).map { ("k\($0)", .number(JSONNumber($0))) })
        object["k3"] = nil
        object["k39"] = "last"
        #expect(object.keys == (0..<40).filter { $0 != 3 }.map { "k\($0)" })
        #expect(object["k4"] == 4 && object["k39"] == "last" && object["k3"] == nil)
        #expect(JSONObject(object.reversed().map { ($0.key, $0.value) }) == object)
    }
}
