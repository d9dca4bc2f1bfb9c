import Foundation
import Testing

@testable import RestGenRuntime

struct PHPFormTests {
    private let php: RESTEndpoint = RESTEndpoint().phpForms()
    private let fields: JSONValue = ["on": true, "tags": ["a"], "none": [], "rows": [["x": false], ["x": true]]]

    private func request(_ endpoint: RESTEndpoint) throws -> (line: String, body: String) {
        let server = try #require(URL(string: "http://localhost"))
        let request = try endpoint.makeRequest(baseURL: server, defaultHeaders: [:], accept: "application/json")
        return ("\(request.method) \(request.url.query ?? "")", String(decoding: request.body ?? Data(), as: UTF8.self))
    }

    @Test func booleansAreDigitsButForJSON() throws {
        #expect(try request(php.query("a", true).query("b", [false, true], style: .comma)).line == "GET a=1&b=0,1")
        #expect(try request(php.post("/").json(["on": true])).body == #"{"on":true}"#)
    }

    @Test func listsHaveBracketsAndTheirObjectsIndices() throws {
        let sent = try request(php.patch("/").form(fields))
        #expect(sent.line == "PATCH ")
        #expect(sent.body.removingPercentEncoding == "on=1&tags[]=a&none=&rows[0][x]=0&rows[1][x]=1")
    }

    @Test func aMultipartBodyTravelsInAPost() throws {
        let sent = try request(php.put("/").multipart(fields))
        #expect(sent.line == "POST " && sent.body.contains("name=\"_method\"\r\n\r\nPUT\r\n"))
        #expect(try !request(php.post("/").multipart(fields)).body.contains("_method"))
        #expect(try request(RESTEndpoint().put("/").multipart(fields)).line == "PUT ")
    }
}
