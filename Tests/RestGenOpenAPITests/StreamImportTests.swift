import RestGenSchema
import Testing

@Suite struct StreamImportTests {
    private static let components: String = """
        components:
          schemas:
            Tick: &tick {type: object, properties: {n: {type: integer}}}
            Note: {type: object, required: [id], properties: {id: {type: integer}, text: {type: string}}}
            Question: {type: object, properties: {text: {type: string}, stream: {type: [boolean, "null"]}}}
        x-tick: &Tick {$ref: "#/components/schemas/Tick"}
        x-note: &Note {$ref: "#/components/schemas/Note"}
        x-question: &Question {$ref: "#/components/schemas/Question"}
        x-both: &both {200: {content: {text/event-stream: {schema: *Tick}, application/json: {schema: *Note}}}}

        """

    private func document(_ paths: String) -> ImportedDocument {
        ImportedDocument(Self.components + "paths:\n" + paths, version: "openapi: 3.1.0")
    }

    private func returns(_ name: String, in document: ImportedDocument) throws -> String {
        let result = try #require(try document.route(name).result)
        let type = try document.api.spelling(of: result.type)
        return result.isStream ? "stream<\(type)>" : type
    }

    @Test(arguments: [
        ("application/jsonl: {itemSchema: *Tick}", "stream<Tick>"),
        ("application/x-ndjson: {schema: *Tick}", "stream<Tick>"),
        ("application/json-seq: {schema: {type: array, items: *Tick}}", "stream<Tick>"),
        ("application/jsonl: {itemSchema: {type: array, items: *Tick}}", "stream<list<Tick>>"),
        ("application/jsonl: {itemSchema: {}}", "stream<json>"),
        ("application/x-ndjson: {schema: {type: string}}", "stream<json>"),
        ("application/x-ndjson: {schema: {type: string, format: binary}}", "file"),
        ("'Text/Event-Stream; charset=utf-8': {schema: *Tick}", "stream<Tick>"),
        ("text/event-stream: {schema: {type: string}}", "stream<string>"),
        ("text/event-stream: {}, application/json: {schema: {}}", "stream<string>"),
        ("text/event-stream: {itemSchema: {properties: {data: {type: string}, id: {}}}}", "stream<string>"),
        ("text/event-stream: {itemSchema: {properties: {data: {type: string, contentSchema: *Tick}}}}", "stream<Tick>"),
        ("text/event-stream: {itemSchema: {properties: {data: {contentSchema: {type: string}}}}}", "stream<json>"),
        ("text/event-stream: {itemSchema: {properties: {data: {contentMediaType: application/json}}}}", "stream<json>"),
        ("text/event-stream: {schema: {properties: {event: {type: string}, data: *Tick}}}", "stream<Tick>"),
        ("text/event-stream: {schema: {properties: {id: {type: string}, data: *Tick}}}", "stream<WatchEvent>"),
    ])
    func theItemsComeFromTheMediaType(content: String, expected: String) throws {
        let document = document("  /a: {get: {operationId: watch, responses: {200: {content: {\(content)}}}}}")
        #expect(try returns("watch", in: document) == expected)
        #expect(try document.api.allRoutes.count == 1 && document.messages.isEmpty)
    }

    @Test func namedEventsBecomeTheVariantsOfAUnion() throws {
        let document = document(
            """
              /a:
                get:
                  operationId: watch
                  responses:
                    200:
                      content:
                        text/event-stream:
                          itemSchema:
                            type: object
                            properties: {data: {type: string}, event: {type: string}}
                            oneOf:
                              - properties: {event: {const: tick}, data: {contentSchema: *Tick}}
                              - properties: {event: {enum: [note.added, note.removed]}, data: {contentSchema: *Note}}
            """)
        let api = try document.api
        #expect(try returns("watch", in: document) == "stream<WatchEvent>" && document.messages.isEmpty)
        guard case .union(let union)? = api.types.first(where: { $0.name == "WatchEvent" })?.definition else {
            Issue.record("WatchEvent is no union")
            return
        }
        #expect(
            union.variants.map { "\($0.name) \(api.spelling(of: $0.type))" } == [
                "tick Tick", "note.added Note", "note.removed Note",
            ])
    }

    @Test func aStreamBesideJSONGetsAMethodOfItsOwn() throws {
        let document = document(
            """
              /a:
                post: {operationId: ask, requestBody: {content: {application/json: {schema: *Question}}}, responses: *both}
                get: {operationId: find, parameters: [{name: stream, in: query, schema: {type: boolean}}], responses: *both}
                put: {operationId: say, parameters: [{name: stream, in: query, schema: {type: string}}], responses: *both}
              /b: {delete: {operationId: sayStream}}
            """)
        #expect(document.messages.isEmpty)
        for (whole, stream) in [("ask", "askStream"), ("find", "findStream"), ("say", "sayStream2")] {
            #expect(try returns(whole, in: document) == "Note" && returns(stream, in: document) == "stream<Tick>")
            #expect(try document.route(stream).result?.mediaType == "text/event-stream")
        }
        #expect(try document.route("askStream").result?.flagField == "stream")
        #expect(try document.route("findStream").result?.flagParameter == "stream")
        #expect(try document.query(of: "findStream").isEmpty && document.query(of: "find") == ["stream bool?"])
        #expect(try document.query(of: "sayStream2") == ["stream string?"])
    }

    @Test func theStreamsOfOperationsThatClashAddNoWarning() {
        let document = document(
            """
              /a: {get: {operationId: old, responses: *both}}
              /a?beta=true: {get: {operationId: new, responses: *both}}
            """)
        #expect(document.messages.count == 1 && document.loaded.api?.allRoutes.count == 4)
    }

    @Test func aResourceKeepsItsActionsBesideTheirStreams() throws {
        let document = document(
            """
              /notes:
                post: {tags: [Notes], operationId: addNote, requestBody: {content: {application/json: {schema: *Question}}}, responses: *both}
              /notes/{id}:
                parameters: [{name: id, in: path, schema: {type: integer}}]
                get: {tags: [Notes], operationId: getNote, responses: *both}
                put: {tags: [Notes], operationId: rewrite, requestBody: {content: {application/json: {schema: *Note}}}, responses: {200: {content: {application/jsonl: {schema: *Tick}}}}}
            """)
        let api = try document.api
        #expect(document.messages.isEmpty)
        #expect(
            api.resources.first?.routes.map(\.name).sorted() == [
                "addNoteStream", "create", "get", "getNoteStream", "rewrite",
            ])
    }

    @Test func swaggerStreamsWhatAnOperationItselfProduces() throws {
        let document = ImportedDocument(
            """
            produces: [application/json, application/x-ndjson]
            x-replies: &replies {200: {schema: {type: integer}}}
            paths:
              /a: {get: {operationId: count, responses: *replies}}
              /b: {get: {operationId: watch, produces: [application/jsonl, application/json-seq], responses: *replies}}
            """, version: "swagger: '2.0'")
        #expect(try document.api.allRoutes.map { try returns($0.name, in: document) } == ["int", "stream<int>"])
    }
}
