import RestGenSchema
import Testing

@testable import RestGenEmit

@Suite struct NamingTests {
    private func names(_ written: [String], reserved: Set<String> = ReservedNames.enumCase) -> [String] {
        var scope = NameScope(reserved: reserved)
        return scope.assign(written.map { NameScope.Request(name: $0, location: SourceLocation(file: "f")) })
    }

    @Test(arguments: [
        ("html_url", "htmlURL"), ("userId", "userID"), ("tag_ids", "tagIDs"), ("URL", "url"),
        ("IN_PROGRESS", "inProgress"),
        ("X-Rate-Limit", "xRateLimit"), ("parseDNSName", "parseDNSName"), ("+1", "plus1"), ("-1", "minus1"),
        ("2fa", "_2fa"),
        ("1.5", "_1_5"), ("", "empty"), ("*", "star"), ("👍", "thumbsUpSign"), ("имя", "имя"), ("self", "selfValue"),
        ("none", "noneValue"), ("default", "default"),
    ])
    func aNameReadsAsSwift(written: String, swift: String) {
        #expect(names([written]) == [swift])
    }

    @Test(arguments: [
        (["owner_id", "ownerId", "ownerID"], ["owner_id", "ownerId", "ownerID"]),
        (["Draft", "DRAFT", "draft"], ["draftCapitalized", "draftUppercase", "draft"]),
        (["UTC+2", "UTC-2"], ["utcPlus2", "utcMinus2"]), (["self", "selfValue"], ["selfValue2", "selfValue"]),
    ])
    func twinsDifferWhateverTheirOrder(written: [String], swift: [String]) {
        #expect(names(written) == swift)
        #expect(names(written.reversed()) == swift.reversed())
    }

    @Test func aTypeThatWouldShadowOrClashTakesTheAPIsName() throws {
        let api = try load(
            """
            api: {name: Blog}
            types: {Task: int, Draft: int, PostRoute: int, RESTClient: int, Timeline: int, TimeLine: int, Label: int}
            resources: {Post: {fields: {title: string}}}
            """)
        #expect(
            TypeNames(api).declared == [
                "BlogTask", "BlogDraft", "BlogPostRoute", "BlogRESTClient", "Timeline", "TimeLine", "Label", "Post",
            ])
        let notes = SwiftGenerator.notes(for: api).map(\.message)
        #expect(notes.count == 5)
        #expect(notes.first == #""Task" is 'BlogTask' in Swift, since 'Task' is taken"#)
        #expect(notes.last?.hasPrefix("SwiftUI also has a type 'Label'") == true)
    }

    @Test(arguments: [
        "types: {A: {fields: {a: {type: int, swiftName: hashValue}}}}",
        "types: {A: {fields: {a: int}, swiftName: String}}",
        "types: {A: {fields: {a: {type: int, swiftName: c}, b: {type: int, swiftName: c}}}}",
        "types: {A: {fields: {next: {type: A?, default: {}}}}}",
    ])
    func whatCannotCompileIsAnError(yaml: String) {
        let loaded = SchemaLoader.load(path: "schema.yaml") { _ in Array(yaml.utf8) }
        let output = loaded.api.map { SwiftGenerator.generate($0, options: GeneratorOptions(schemaFileName: "s")) }
        #expect(output?.files ?? [] == [])
        #expect((loaded.diagnostics + (output?.diagnostics ?? [])).map(\.severity) == [.error])
    }

    @Test func aLongChainOfStructsIsBoxedBeforeItGrowsHuge() throws {
        let types = (0..<40).map { "T\($0): {fields: {a: T\($0 + 1), b: T\($0 + 1)}}" } + ["T40: {fields: {a: int}}"]
        let models = try sources(of: "types: {\(types.joined(separator: ", "))}")[0].text
        #expect(models.contains("private var _a: RESTBox<T34>") && models.contains("public var a: T35\n"))
    }
}
