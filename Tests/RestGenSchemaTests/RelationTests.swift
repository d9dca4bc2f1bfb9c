import RestGenJSON
import RestGenSchema
import Testing

struct RelationTests {
    private func resources(_ yaml: String) throws -> (API, [String: Resource]) {
        let loaded = Loading.load(yaml)
        let api = try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
        return (api, Dictionary(uniqueKeysWithValues: api.resources.map { ($0.name, $0) }))
    }

    @Test(arguments: [("plain", "tagIds"), ("rails", "tag_ids"), ("django", "tags")])
    func aListOfKeysIsSpelledByTheStyle(style: String, key: String) throws {
        let (api, all) = try resources(
            "{api: {style: \(style)}, resources: {Tag: {}, Post: {hasMany: {tags: {resource: Tag, keys: tagIDs}}}}}")
        let post = try #require(all["Post"])
        let field = try #require(api.object(post.model)?.field(named: "tagIDs"))
        #expect(field.path == JSONPath(key: key) && field.type == .list(.scalar(.int)) && field.defaultValue == [])
        #expect(post.relations.map(\.loader) == [.get(route: "get")])
    }

    @Test func aPolymorphicParentIsOneRelation() throws {
        let (_, all) = try resources(
            """
            api: {style: laravel}
            resources:
              Post: {hasMany: {notes: Note}}
              Photo: {}
              Note: {belongsTo: {subject: [Post, Photo]}, filters: [subject]}
            """)
        #expect(
            all["Note"]?.relations.map { $0.alternatives.map(\.word) } == [[#"App\Models\Post"#, #"App\Models\Photo"#]])
        #expect(all["Note"]?.listQuery.filters.map(\.wireName) == ["subject_id", "subject_type"])
        #expect(all["Post"]?.relations.map(\.loader) == [.filter(route: "list", field: "subjectID")])
    }

    @Test(
        arguments: [
            ("filters: [id]", "id repeat 100"), ("batch: {param: id__in, max: 20}", "id__in comma 20"),
            ("query: {keys: {type: [int], from: 'filter[id]', style: pipe}}", "filter[id] pipe 100"),
            ("query: {userIds: [int]}", nil), ("filters: [id], batch: false", nil),
            ("filters: {id: {exact: false}}", nil),
        ] as [(String, String?)])
    func aBatchIsGivenOrInferred(keys: String, expected: String?) throws {
        let batch = try resources("resources: {Tag: {\(keys)}}").1["Tag"]?.batch
        #expect(batch.map { "\($0.parameter) \($0.style) \($0.limit)" } == expected)
    }
}
