import RestGenTestSupport
import RestGenWire
import Testing

@Suite struct PatternTests {
    @Test(arguments: [
        (#"^\p{Lu}\p{Ll}+$"#, "Émile", "émile"), (#"^\p{Greek}+$"#, "λόγος", "logos"), (#"^\P{L}$"#, "7", "é"),
        (#"^[\u00C0-\u00FF]$"#, "e\u{301}", "e"), (#"^[\u0900-\u097F]+$"#, "हिन्दी", "hindi"), ("^.$", "👩‍👩‍👧", "ab"),
        (#"^e\u0301$"#, "é", "e"), ("(?i)^straße é$", "STRAßE É", "strasse e"), ("^a(?i:b)c$", "aBc", "aBC"),
        (#"\bcat\b"#, "cat.dog", "caté"), (#"\Bat"#, "cat", "at"), ("^a$", "a", "a\n"), (#"^a\Z"#, "a\r\n", "a\n\n"),
        ("(?m)^b$", "a\r\nb\r\nc", "ab"), ("(?s)^a.b$", "a\nb", "ab"), (#"^[a\r\n]+$"#, "a\r\na", "a b"),
        (#"^a\Rb$"#, "a\r\nb", "a\n\nb"), ("(?x) ^ a + # letters\n b", "aab", "a b"), (#"^\Q.*\E$"#, ".*", "ab"),
        (#"(?<=\$)\d+(?<!0)$"#, "$15", "$10"), ("(?<=^(ab|c)+)d", "abcd", "bacd"), ("^(?!api/).*", "app/", "api/"),
        (#"^(['"]).*\1$"#, "'a'", "'a\""), (#"(?i)^(?<w>\w+) \k<w>$"#, "Éa éA", "a b"), ("^a++[ab]$", "aab", "aa"),
        ("^(?>a+?)b", "ab", "aab"), ("^[a-z&&[^aeiou]]+$", "xyz", "xa"), (#"^[\w--\d]$"#, "a", "1"),
        ("^[[:upper:][:digit:]]+$", "É1", "é"), (#"^[\w-/]+$"#, "a-/", "a."), ("^[]a]{x}$", "]{x}", "b{x}"),
        ("^.{2,2147483647}$", "ab", "a"), ("^a{,2}$", "aa", "aaa"), (#"^\x41\u{42}\cI\040$"#, "AB\t ", "AB  "),
        ("^a*(?=(a*)*b)aab", "aab", "aac"), (#"^\N{LATIN SMALL LETTER A}(?#why)$"#, "a", "b"),
    ])
    func tellsAMatchFromANearMiss(source: String, match: String, miss: String) throws {
        let pattern = try TextPattern(source)
        #expect(pattern.matches(match) == true)
        #expect(pattern.matches(miss) == false)
    }

    /// The steps are limited to a thousand a character, so a verdict on a long text shows that the work is linear.
    @Test(arguments: [
        (#"^(\w+\s?)+$"#, "María "), (#"(?i)^([a-zé]+-?)+$"#, "É"), (#"^(\b\p{L}+\s*)+$"#, "añb\n"),
        ("^(a|a|aa)*?$", "a"), ("^(a{1,3}){2,}$", "a"), ("((a*)*)*b", "a"), (#"(?=.*!)(?!.*\d)(a+)+b"#, "a"),
        ("(?<=^a*)b", "a"), ("(?>a+)+b", "a"), (#"\s+$"#, " "), ("^(.*,){5}$", ","),
    ])
    func aLongNearMissIsRefused(source: String, piece: String) throws {
        #expect(try TextPattern(source).matches(String(repeating: piece, count: 12_000 / piece.count) + "!") == false)
    }

    @Test(arguments: [#"^(a+)+\1$"#, "((a{1000}){1000}){1000}", "(){999999999999999999999}"])
    func whatTakesTooLongIsAnErrorThatNamesThePattern(source: String) throws {
        var constraints = Constraints()
        constraints.pattern = try TextPattern(source)
        #expect(
            constraints.violation(by: .string(String(repeating: "a", count: 60) + "!"))?.message
                == "takes too many steps to check against the pattern \(source)")
    }

    @Test(arguments: [
        ("a)", "a ')' has no '('"), ("[a", "expected ']'"), ("a**", "a repeat has nothing before it"),
        ("[z-a]", "'z-a' is not a range"), (#"(a)\2"#, "there is no group 2"), ("a\\", "it ends with a backslash"),
        (#"\p{Elvish}"#, #"'\p{Elvish}' is not known"#), ("(?R)", "'(?R' is no kind of group or option"),
        ("a{2,1}", "a count's bounds are out of order"), (#"\uD800"#, #"'\u' starts no character or class here"#),
        (String(repeating: "(", count: 9999), "its groups nest more than 32 deep"),
        (String(repeating: "[", count: 9999), "its groups nest more than 32 deep"),
    ])
    func badSyntaxIsNamed(source: String, message: String) {
        #expect(#expect(throws: TextPattern.SyntaxError.self) { try TextPattern(source) }?.description == message)
    }

    @Test func theDeepestPatternFitsASmallStack() async throws {
        let source = String(repeating: "(?=b|a?", count: 32) + "a" + String(repeating: ")", count: 32)
        #expect(try await onSmallStack { try TextPattern(source).matches("a") } == true)
    }
}
