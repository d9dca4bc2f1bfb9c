import Foundation
import RestGenInfer
import RestGenJSON
import RestGenSchema

extension FuzzTarget {
    /// YAML or JSON as bytes. What is read is written as YAML that reads the same.
    static let yaml: FuzzTarget = FuzzTarget(
        name: "yaml",
        words: ["&a ", "*a", "<<: ", "!!str ", "|\n", ">-\n", "---\n", "? ", "\u{FEFF}", "\u{85}", "\\u2028"],
        seeds: {
            [
                "a: &x {b: [1, 'c', \"d\\n\"]}\ne:\n  <<: *x\n  f: |\n    g\n  h:\n    - ~\n    - 010\n",
                #"{"a": ["\ud83d\ude00", 1e3, null]}"#,
            ]
        },
        check: { data in
            guard let node = Pipeline.node(of: data) else { return }
            let text = YAMLWriter.text(of: node)
            try require(Pipeline.node(of: Data(text.utf8))?.json == node.json, "this reads as its source did:\n\(text)")
        })

    static let schema: FuzzTarget = FuzzTarget(
        name: "schema", maxLength: 3000, isTree: true,
        seeds: {
            try texts(ending: ".yaml", below: "Fuzz/Seeds/schema", "Schemas", "Tests/RestGenEmitTests/Cases")
                + texts(ending: ".yaml", below: "Tests/RestGenSchemaTests/Cases").filter { $0.utf8.count < 3000 }
        },
        check: { try Pipeline.check(Pipeline.load($0).schema) })

    /// What the importer makes of a document is a schema without errors, also once it is written out.
    static let openAPI: FuzzTarget = FuzzTarget(
        name: "openapi", maxLength: 3000, isTree: true,
        seeds: { try texts(ending: ".yaml", below: "Fuzz/Seeds/openapi") },
        check: { data in
            let result = Pipeline.load(data)
            try Pipeline.check(result.schema)
            guard result.schema.api != nil, let schema = result.imported?.schema else { return }
            let copy = Pipeline.load(Data(YAMLWriter.text(of: schema).utf8)).schema
            try require(copy.api != nil, "the imported schema loads:\n\(copy.render(copy.diagnostics))")
        })

    /// The schema that is drafted from a sample has no error.
    static let infer: FuzzTarget = FuzzTarget(
        name: "infer", maxLength: 600, isTree: true,
        seeds: {
            [
                #"{"posts":[{"id":1,"user_id":1,"at":"2024-02-29T09:30:00Z","tags":["a"]}],"users":[{"id":1,"n":null}]}"#,
                #"{"count":2,"next":null,"results":[{"id":"a","kids":[{"id":"b","kids":[]}],"by":{"1":1.5,"2":2}}]}"#,
            ]
        },
        check: { data in
            guard let draft = try? InferredSchema(samples: [Sample(path: "things.json", contents: Array(data))]) else {
                return
            }
            let loaded = Pipeline.load(Data(draft.text.utf8)).schema
            try require(loaded.api != nil, "the draft loads:\n\(loaded.render(loaded.diagnostics))")
        })
}
