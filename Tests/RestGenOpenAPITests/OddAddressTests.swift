import RestGenSchema
import Testing

@Suite struct OddAddressTests {
    private func imported(path: String) -> ImportedDocument {
        ImportedDocument(
            """
            paths:
              '\(path)':
                get:
                  operationId: read
                  parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            """)
    }

    @Test(arguments: ["/a/{id:int}", "/a/{id?}", "/a/{ID}", "/a/{id:[^/]{3}}", "/a/{id}{?page,size}"])
    func aMarkedPlaceholderFindsItsParameter(path: String) throws {
        let document = imported(path: path)
        #expect(try document.route("read").path.description == "/a/{id}")
        #expect(document.messages.isEmpty)
    }

    @Test(arguments: ["/a/{+id}", "/a/{id+}", "/a/{**id}", "/a/{id:.+}", "/a/{id:path}", "/a/{id=**}"])
    func aPlaceholderForSeveralSegmentsKeepsItsSlashes(path: String) throws {
        let document = imported(path: path)
        #expect(try document.route("read").path.description == "/a/{+id}")
        #expect(document.messages.isEmpty)
    }

    @Test(arguments: [
        ("schema: {pattern: '^users/[^/]+/memos/[^/]+$'}", "{id=users/*/memos/*}"),
        ("schema: {pattern: 'files/.+'}", "{id=files/**}"), ("allowReserved: true", "{+id}"),
        ("schema: {pattern: '[^/]+'}", "{id}"), ("schema: {pattern: '[0-9]+/[0-9]+'}", "{id}"),
    ])
    func aParameterSaysWhichSegmentsItStandsFor(keys: String, placeholder: String) throws {
        let document = ImportedDocument(
            "paths: {'/v1/{id}:run': {get: {operationId: run, parameters: [{name: id, in: path, \(keys)}]}}}")
        #expect(try document.route("run").path.description == "/v1/\(placeholder):run")
    }

    @Test func aPathCanHoldSpaces() throws {
        let document = imported(path: "/my files/{id}/{file name}")
        #expect(try document.route("read").path.description == "/my%20files/{id}/{file_name}")
    }

    @Test func pathsThatDifferOnlyInAPlaceholderKeepBothRoutes() throws {
        let document = ImportedDocument(
            """
            paths:
              "/v1/{name}": {get: {operationId: one}}
              "/v1/{parent}": {get: {operationId: two}}
            """)
        #expect(try document.route("one").path.description == "/v1/{name}")
        #expect(try document.route("two").path.description == "/v1/{parent}")
        #expect(document.messages.count == 1)
    }

    @Test func anOperationForAnyMethodIsNotDroppedSilently() {
        let document = ImportedDocument("paths:\n  /a: {get: {}, x-amazon-apigateway-any-method: {operationId: all}}")
        #expect(
            document.messages == [
                "4: 'x-amazon-apigateway-any-method' is no method that a route can have; it is left out"
            ])
    }
}
