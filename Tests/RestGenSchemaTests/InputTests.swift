import RestGenSchema
import Testing

struct InputTests {
    static let clean: String = "types:\n  Café:\n    doc: |\n      one 😀\n      two\n    fields: {a: int}\n"

    static let spellings: [[UInt8]] = {
        let little = clean.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
        let big = clean.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
        let json = #"{"types": {"Caf\u00e9": {"doc": "one \ud83d\ude00\ntwo\n", "fields": {"a": "int"}}}}"#
        let texts = ["\u{FEFF}" + clean, clean.replacing("\n", with: "\r\n"), "---\n" + clean + "...\n", json]
        return texts.map { Array($0.utf8) } + [[0xFF, 0xFE] + little, [0xFE, 0xFF] + big]
    }()

    @Test(arguments: spellings.indices) func encodingsGiveOneResult(index: Int) throws {
        let api = try #require(Loading.load(bytes: Self.spellings[index]).api)
        #expect(try api.type("Café").doc == "one 😀\ntwo\n")
        #expect(try api.fields("Café").map(\.name) == ["a"])
    }

    @Test func brokenEncodingsAreRefused() {
        let latin1 = Loading.load(bytes: Array("types:\n  Caf".utf8) + [0xE9] + Array(": int\n".utf8)).diagnostics
        #expect(latin1.map(\.location.line) == [2])
        #expect(latin1.first?.message.hasPrefix("the file is not UTF-8") == true)
        let loneSurrogate = Loading.load(bytes: [0xFF, 0xFE, 0x00, 0xD8, 0x61, 0x00]).diagnostics
        #expect(loneSurrogate.map(\.message) == ["the file is not valid UTF-16; save it as UTF-8"])
    }

    @Test(arguments: [
        ("```yaml\ntypes: {A: int}\n```\n", "remove the Markdown fences"),
        ("version:\u{A0}1 # one\ntypes: {A: int}\n", #"line 1 has '\u{00A0}' where YAML needs a plain space"#),
        ("types:\n  A: int\n  B:\u{A0}int\n  C: int\n", #"line 3 has '\u{00A0}'"#),
        ("types: {A: int}\napi:\n\u{A0}\u{A0}name: B\n", #"'\u{00A0}\u{00A0}name'"#),
        ("types:\n  A: string[]\n", "write list<T>"),
        ("types:\n  A: Optional<int>\n", "write T?"),
        ("resources:\n  A: {fields: {id: {type: int, transform: intBool}}, belongsTo: {up: A?}}\n", "gives 'bool'"),
        ("resources:\n  A: {fields: {a: int}, fixtures: '2'}\n", "write a count without them"),
        ("types:\n  A: {fields: {a: {type: int, style: comma}}}\n", "'style' needs a list"),
        ("api: {style: Rails}\nresources:\n  A: {fields: {aB: int}, fixtures: [{a_b: 1}]}\n", "did you mean 'rails'?"),
    ])
    func aSlipGetsOneMessageThatNamesIt(text: String, cause: String) {
        let messages = Loading.messages(text)
        #expect(messages.count == 1 && messages.allSatisfy { $0.contains(cause) }, "\(messages)")
    }

    @Test func jsonKeepsPositions() {
        let text = "{\"types\": {\n  \"é\": \"strng\", \"é\": 1}}"
        #expect(
            Loading.load(text, path: "a.json").diagnostics.map(\.location.description) == ["a.json:2:9", "a.json:2:17"])
        #expect(
            Loading.load("{\n  \"types\": x}", path: "a.json").diagnostics.map(\.location.description) == [
                "a.json:2:12"
            ])
    }

    @Test func aSecondDocumentIsRefused() {
        #expect(
            Loading.messages("types: {A: int}\n---\ntypes: {B: int}") == [
                "a second YAML document; join files with 'include'"
            ])
    }

    @Test(arguments: [
        ("types:\n  A: [string]?\n", "list<T>?"),
        ("types:\n  A: {fields: {a: {type: int, from: v[0]}}}\n", "\"v[0]\""),
        ("routes:\n  a: {route: GET /x/{id}}\n", "\"/x/{id}\""),
        ("api:\n  foreignKey: {name}_id\n", "\"{name}_id\""),
        ("api:\n  doc: \"\\ud83d\\ude00\"\n", "surrogate pair"),
        ("api:\n  doc: a: b\n", "contains ': ' in quotes"),
    ])
    func syntaxErrorsCarryAHint(text: String, hint: String) {
        let diagnostics = Loading.load(text).diagnostics
        #expect(diagnostics.map(\.location.line) == [2])
        #expect(diagnostics.first?.message.contains(hint) == true, "\(diagnostics)")
    }

    @Test(arguments: [("a.yaml", "["), ("a.yaml", "{a: "), ("a.yaml", "- "), ("a.json", "["), ("a.json", "{\"a\":")])
    func deepNestingIsRefused(path: String, opener: String) {
        let loaded = Loading.load(String(repeating: opener, count: 100_000), path: path)
        #expect(loaded.diagnostics.map(\.message) == ["nesting is deeper than 128 levels"])
    }

    @Test func theLimitOnNestingIsExact() {
        func nested(_ depth: Int, _ open: String, _ inner: String, _ close: String) -> String {
            String(repeating: open, count: depth) + inner + String(repeating: close, count: depth)
        }
        let refusal = ["nesting is deeper than 128 levels"]
        #expect(Loading.messages("types: {A: int}\nx-a: " + nested(127, "[", "", "]")) == [])
        #expect(Loading.messages("types: {A: int}\nx-a: " + nested(128, "[", "", "]")) == refusal)
        #expect(Loading.messages("x-a: &a " + nested(127, "[", "", "]") + "\nx-b: [*a]") == refusal)
        #expect(Loading.messages("types:\n  A: " + nested(128, "list<", "int", ">")) == [])
        #expect(Loading.messages("types:\n  A: " + nested(129, "list<", "int", ">")) == refusal)
        #expect(Loading.messages("types:\n  B: list<A>\n  A: " + nested(128, "map<", "int", ">")) == refusal)
    }

    @Test func longChainsOfNamesNeedNoDeepStack() {
        func chain(_ link: (Int) -> String) -> String {
            "types:\n  T2000: {fields: {a: int}}\n" + (0..<2000).map { "  T\($0): \(link($0 + 1))\n" }.joined()
        }
        #expect(Loading.messages(chain { "T\($0)" }) == ["nesting is deeper than 128 levels"])
        #expect(Loading.messages(chain { "{extends: T\($0)}" }) == [])
        #expect(Loading.messages(chain { "{fields: {next: T\($0)}}" }) == [])
    }

    @Test func aliasesCannotMultiplyWithoutEnd() {
        let levels = (1..<12).map { "x-\($0): &a\($0) [" + String(repeating: "*a\($0 - 1),", count: 9) + "]\n" }
        #expect(Loading.messages("x-0: &a0 [x]\n" + levels.joined()) == ["aliases add more than 1000000 nodes"])
    }

    @Test func theLimitOnSizeCountsEveryFile() {
        let large = [UInt8](repeating: 0x20, count: Limits.inputBytes - 10)
        let loaded = Loading.load(bytes: Array("include: [large.yaml]".utf8), others: ["large.yaml": large])
        #expect(loaded.diagnostics.map(\.description) == ["schema.yaml:1:11: error: the input is larger than 64 MiB"])
    }

    @Test(arguments: [
        ("schema.yaml", "API"), ("a/restgen.yaml", "API"), ("blog.yml", "Blog"), ("pet-shop.restgen.json", "PetShop"),
    ])
    func theAPIIsNamedAfterItsFile(path: String, name: String) {
        #expect(Loading.load(#"{"types": {"A": "int"}}"#, path: path).api?.name == name)
    }

    @Test(arguments: [
        ("a.json", " \n", "the file is empty"),
        ("a.json", "```json\n{}\n```\n", "remove the Markdown fences"),
        ("a.json", "// types\n{}", "JSON has no comments"),
        ("a.json", "{\"a\": [1,\n]}", "remove the comma before this bracket"),
        ("a.json", "{\"a\": 1, }", "remove the comma before this bracket"),
        ("a.json", "{'a': 1}", "JSON takes straight double quotes"),
        ("a.json", "{\"a\": \u{201C}b\u{201D}}", "JSON takes straight double quotes"),
        ("a.json", "{\"a\": NaN}", "JSON has no NaN or Infinity; write null"),
        ("a.json", "{\"a\": -Infinity}", "JSON has no NaN or Infinity; write null"),
        ("a.json", "{\"a\": True}", "write true, false or null"),
        ("a.json", "{}\n{}\n", "put commas between records, and '[' and ']' around them"),
        ("a.json", "{\"a\":\u{A0}1}", #"'\u{00A0}' is not a plain space"#),
        ("a.json", "{}\u{1A}", #"remove the control character '\u{1A}'"#),
        ("a.json", "<!DOCTYPE html>\n<html></html>", "this is a web page; download the raw file"),
        ("a.yaml", "<!DOCTYPE html>\n<title>a: b</title>", "this is a web page; download the raw file"),
        ("a.yaml", "api: {}\n<<<<<<< HEAD\ntypes: {A: int}\n", "resolve the merge conflict"),
        ("a.yaml", "types: {A: int}\n\0", #"remove the control character '\0'"#),
        ("a.yaml", "# To do.\n", "the file is empty, or holds only comments"),
    ])
    func aBadlySavedFileIsToldWhy(path: String, text: String, cause: String) {
        let messages = Loading.load(text, path: path).diagnostics.map(\.message)
        #expect(messages.count == 1 && messages.allSatisfy { $0.hasSuffix(cause) }, "\(messages)")
    }

    @Test(
        arguments: [[0xFF, 0xFE, 0, 0, 0x61, 0, 0, 0], [0, 0, 0xFE, 0xFF, 0, 0, 0, 0x61], [0x61, 0, 0x3A, 0]]
            as [[UInt8]])
    func otherEncodingsAreRefusedWithAdvice(bytes: [UInt8]) {
        let messages = Loading.load(bytes: bytes).diagnostics.map(\.message)
        #expect(messages == ["invalid YAML: the file holds a zero byte; save it as UTF-8"])
    }

    @Test(arguments: [3, 16, 17, 40]) func aRepeatedKeyIsFoundInAMapOfAnySize(count: Int) {
        let types = (1...count).map { "  T\($0): int\n" }.joined()
        #expect(
            Loading.messages("types:\n" + types + "  T2: int\n  T\(count): int\n") == [
                "repeated key 'T2'; it is first given on line 3",
                "repeated key 'T\(count)'; it is first given on line \(count + 1)",
            ])
    }

    @Test func defaultsCannotHoldEachOtherWithoutEnd() {
        func chain(_ count: Int) -> String {
            "types:\n  T0: {fields: {a: int?}}\n"
                + (1...count).map { "  T\($0): {fields: {next: {type: T\($0 - 1), default: {}}}}\n" }.joined()
        }
        #expect(Loading.messages(chain(128)) == [])
        #expect(Loading.messages(chain(129)) == ["nesting is deeper than 128 levels"])
    }

    @Test func aFileAnywhereInACycleMakesEachBodyMultipart() throws {
        let loaded = Loading.load(
            """
            types:
              A: {fields: {b: B?}}
              B: {fields: {a: A?, c: C?}}
              C: {fields: {upload: file, d: D}}
              D: {fields: {name: string}}
              E: {fields: {a: A}}
            routes:
              b: {route: POST /b, body: B}
              a: {route: POST /a, body: A}
              d: {route: POST /d, body: D}
              e: {route: POST /e, body: E}
            """)
        #expect(try #require(loaded.api).routes.map(\.body?.encoding) == [.multipart, .multipart, .json, .multipart])
    }
}
