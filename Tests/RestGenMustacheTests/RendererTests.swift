import RestGenEmit
import Testing

struct RendererTests {
    private let context: TemplateValue = ["name": "<A & B>", "none": .null, "items": [["n": "1"], ["n": "2"]]]

    private func render(_ text: String, partials: [String: String] = [:]) throws(MustacheError) -> String {
        var templates = partials
        templates["main"] = text
        var renderer = MustacheRenderer(templates: templates, escapesHTML: false, isStrict: true)
        return try renderer.render("main", with: context)
    }

    @Test func escapingCanBeSwitchedOff() throws {
        #expect(try render("{{name}}") == "<A & B>")
        var escaping = MustacheRenderer(templates: ["main": "{{name}}"])
        #expect(try escaping.render("main", with: context) == "&lt;A &amp; B&gt;")
    }

    @Test func nullIsKnown() throws {
        #expect(try render("[{{none}}{{none.deeper}}{{#none}}x{{/none}}{{^none}}y{{/none}}]") == "[y]")
    }

    @Test func indentationAddsUpAndLeavesEmptyLinesEmpty() throws {
        let partials = ["outer": "a\n\n{{#items}}\n  {{>inner}}\n{{/items}}\n", "inner": "{{n}}\n"]
        #expect(try render("  {{>outer}}\nz", partials: partials) == "  a\n\n    1\n    2\nz")
    }

    @Test(arguments: [
        ("\né {{nme}}", "main:2:3: unknown variable 'nme'; known here: items, name, none"),
        ("{{^nope}}{{/nope}}", "main:1:1: unknown section 'nope'; known here: items, name, none"),
        ("{{name.size}}", "main:1:1: unknown variable 'name.size'"),
        (" {{>gone}}", "main:1:2: unknown partial 'gone'; known here: main"),
        ("{{items}}", "main:1:1: 'items' is not text; use it as a section, {{#items}}"),
        ("a {{name", "main:1:3: this tag has no closing '}}'"),
        ("{{ }}", "main:1:1: this tag has no name"),
        ("\n{{#items}}", "main:2:1: section 'items' is never closed"),
        ("{{/items}}", "main:1:1: 'items' closes a section that was never opened"),
        ("{{#a}}{{/b}}", "main:1:7: expected the end of section 'a', found 'b'"),
        ("{{=|=}}", "main:1:1: expected two delimiters with a space between them, as in {{=<% %>=}}"),
        ("{{>main}}", "main:1:1: sections and partials nest more than 64 deep; does a partial include itself?"),
    ])
    func faultsAreLocated(template: String, expected: String) {
        let error = #expect(throws: MustacheError.self) { try render(template) }
        #expect(error?.description == expected)
    }

    @Test func aFaultInAnIndentedPartialNamesThePartial() throws {
        let error = try #require(throws: MustacheError.self) {
            try render("    {{>part}}\n", partials: ["part": "ok\n {{oops}}"])
        }
        #expect((error.template, error.line, error.column) == ("part", 2, 2))
    }

    @Test func deepSectionsAreRefused() {
        let error = #expect(throws: MustacheError.self) { try render(String(repeating: "{{#name}}", count: 100_000)) }
        #expect(error?.message == "sections nest more than 64 deep")
    }

    @Test func everyShortRunOfTokensRendersOrNamesItsPlace() {
        let tokens = ["{{", "}}", "{", "#", "/", "=", ">", "name", " ", "\n"]
        var texts = [""]
        for _ in 1...4 { texts = texts.flatMap { text in tokens.map { text + $0 } } }
        for text in texts {
            do {
                let output = try render("  {{>part}}\n", partials: ["part": text])
                #expect(text.contains("{{") || output.filter { $0 != " " } == text.filter { $0 != " " })
            } catch {
                #expect(error.template == "part")
            }
        }
    }
}
