import Foundation
import RestGenHTTPServer
import RestGenMock
import RestGenWire

extension FuzzTarget {
    /// A blueprint that is read is written back alike, and its mock answers every route.
    static let blueprint: FuzzTarget = FuzzTarget(
        name: "blueprint", maxLength: 8000, isTree: true,
        seeds: { try texts(ending: ".yaml", below: "Fuzz/Seeds/schema").map { try Pipeline.blueprint(of: $0) } },
        check: { data in
            guard let blueprint = try? Blueprint(json: JSONValue(json: data)) else { return }
            try require(try Blueprint(json: blueprint.json).json == blueprint.json, "a blueprint survives writing")
            _ = Pipeline.replies(of: blueprint)
        })

    /// Requests with a blank line between them. Each is a method and a target, a header and a body, a line each.
    static let mock: FuzzTarget = FuzzTarget(
        name: "mock", maxLength: 400,
        words: jsonWords + [
            "&page=", "&per_page=", "&cursor=", "&limit=", "&sort=-", "&due=", "&weight=", "%00", "%2F",
        ],
        seeds: {
            let form = "Content-Type: application/x-www-form-urlencoded"
            return [
                "GET /tools?state=new&tags=a&rank=2&sort=-due,title&page=2&per_page=1", "GET /labels?limit=1&cursor=1",
                "DELETE /sheds/1\n\nGET /sheds/1/tools", "GET /tools/1\nIf-None-Match: *", "HEAD /labels/007",
                "POST /sheds/2/tools\nA: b\n" + #"{"title":"t","rank":"3","weight":1.5,"place":{"bin":"b"}}"#,
                "PATCH /tools/2\nA: b\n" + #"{"due":"2024-02-29T09:30:00Z","figure":{"kind":"disc","radius":1}}"#,
                "PUT /tools/3\nA: b\n" + #"{"title":"t","texts":{"price":1.5,"link":"a:b","bytes":"AA","any":[]}}"#,
                "PATCH /tools/1\n\(form)\ntags[]=a&shedId=&texts[day]=2024-02-29&weight=2",
                "POST /sheds\n\(form)\nname=north",
                "POST /labels\nContent-Type: multipart/form-data; boundary=b\n--b\r\n"
                    + "Content-Disposition: form-data; name=code\r\n\r\nx\r\n--b--",
            ]
        },
        check: { data in
            let mock = try MockServer(blueprint: yard.get())
            var before = try records(in: mock)
            for request in data.split(separator: [0x0A, 0x0A]).prefix(4).compactMap(request) {
                guard case .reply(let response)? = mock.immediateOutcome(for: request) else {
                    throw Finding(description: "expected a reply to \(request.target)")
                }
                try require(response.status < 500, "the mock does not fail: \(response.text)")
                try require(response.body.isEmpty || JSONGrammar(response.body) != nil, "\(response.text) is JSON")
                let headers = response.headers.map(\.value).joined()
                try require(!headers.utf8.contains { $0 < 0x20 && $0 != 0x09 }, "no header holds a control character")
                let after = try records(in: mock)
                guard after != before else { continue }
                try require(response.isSuccess && request.method != .get, "only a write that succeeds changes records")
                // Whatever the mock has stored, a client must be able to read.
                _ = try ([Shed](jsonValue: after[0]), [Tool](jsonValue: after[1]), [Label](jsonValue: after[2]))
                before = after
            }
        })

    private static let yard: Result<Blueprint, any Error> = Result {
        try Blueprint(json: JSONValue(parsing: YardFixtures.blueprint.json))
    }

    private static func records(in mock: MockServer) throws -> [JSONValue] {
        try ["Shed", "Tool", "Label"].map { .array(try mock.records(of: $0)) }
    }

    /// Nil if the listener's parser would not let the request through.
    private static func request(_ text: Data) -> MockRequest? {
        let lines =
            text.split(separator: 0x0A, maxSplits: 2, omittingEmptySubsequences: false).map(Array.init) + [[], []]
        var parser = HTTPRequestParser()
        parser.append(lines[0] + Array(" HTTP/1.0\n".utf8) + lines[1] + [0x0A, 0x0A])
        guard case .request(let head, _)? = try? parser.next() else { return nil }
        return MockRequest(method: head.method, target: head.target, headers: head.headers, body: Data(lines[2]))
    }
}
