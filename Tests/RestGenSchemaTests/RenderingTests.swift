import RestGenSchema
import Testing

struct RenderingTests {
    @Test func aDiagnosticShowsItsLineAndUnderlinesTheFault() {
        let loaded = Loading.load("types:\r\n  Person: int\r\n  名前: list<Persn>?\r\n", path: "blog.yaml")
        #expect(
            loaded.render(loaded.diagnostics) == """
                blog.yaml:3:12: error: unknown type 'Persn'; did you mean 'Person'?
                  名前: list<Persn>?
                             ^~~~~

                """)
    }

    @Test func colourIsOptional() {
        let loaded = Loading.load("types: {A: b}")
        #expect(loaded.render(loaded.diagnostics, colored: true).contains("\u{1B}[1;31merror:\u{1B}[0m"))
        #expect(!loaded.render(loaded.diagnostics).contains("\u{1B}"))
    }

    @Test func aUsersTextCannotBreakTheLine() {
        let loaded = Loading.load(#"types: {A: "b\n\e[2J"}"#)
        let lines = loaded.render(loaded.diagnostics).split(separator: "\n")
        #expect(lines.count == 3)
        #expect(!lines.joined().contains("\u{1B}"))
    }

    @Test func aLongLineIsCutAroundTheFault() throws {
        let filler = String(repeating: "a", count: 5000)
        let loaded = Loading.load("{x-a: \(filler), types: {A: Lost}, x-b: \(filler)}")
        let lines = loaded.render(loaded.diagnostics).split(separator: "\n")
        try #require(lines.count == 3)
        #expect(lines[1].count < 200)
        #expect(lines[1].dropFirst(lines[2].count - 4).hasPrefix("Lost"))
    }

    @Test func aPlaceWithNoSourceGivesOneLine() {
        let note = Diagnostic(
            .note, "renamed", at: RestGenSchema.SourceLocation(file: "schema.yaml", line: 9, column: 99))
        #expect(Loading.load("types: {A: int}").render([note]) == "schema.yaml:9:99: note: renamed\n")
    }
}
