import Foundation
import RestGenDiff
import RestGenJSON
import RestGenTestSupport
import Testing

private let shop: String = """
    api: {name: Shop, baseURL: "https://shop.example/v1"}
    types:
      Unused: {fields: {u: int}}
      Base: {fields: {stamp: {type: datetime, transform: epochSeconds}}}
      Card: {extends: Base, fields: {last4: string}}
      Cash: {extends: Base, fields: {change: int}}
      Payment: {oneOf: {card: Card, cash: Cash}, tag: kind}
      Loose: {oneOf: {few: {fields: {n: int}}, text: string}}
    resources:
      Order:
        fields:
          note: string?
          stage: {enum: [new, paid]}
          payment: {type: Payment, readOnly: true}
          loose: {type: Loose, readOnly: true}
          scores: {type: list<int>, readOnly: true, lossy: true}
          city: {type: string, readOnly: true, from: address.city}
        filters: [stage]
        sort: [note]
        pagination: {style: page}
    routes:
      search: {route: GET /search, query: {q: string?, limit: int?}, returns: list<Order>}
    """

private func diff(_ old: String, _ new: String) throws -> APIDiff {
    try #require(shop.ranges(of: old).count == 1)
    return APIDiff(old: try api(shop), new: try api(shop.replacing(old, with: new)))
}

struct DiffTests {
    @Test(
        arguments: [
            ("u: int", "u: string", nil, 0), ("  Order:", "  Order:\n    doc: An order.", nil, 0),
            ("last4: string", "last4: bool", .breaking, 5), ("last4: string", "last4: int", .source, 5),
            ("epochSeconds", "epochMilliseconds", .breaking, 4), ("tag: kind", "tag: type", .breaking, 7),
            ("cash: Cash}", "cash: Cash, gift: Base}", .source, 7), ("{n: int}", "{n: bool}", .source, 8),
            ("list<int>, readOnly", "list<bool>, readOnly", .source, 16),
            ("[new, paid]", "[new, paid, sent]", .safe, 13),
            ("[new, paid]", "[new]", .breaking, 13),
            ("note: string?", "note: {type: string?, pattern: '^[a-z]*$'}", .breaking, 12),
            ("note: string?", "note: {type: string?, unique: true}", .breaking, 12),
            ("    filters: [stage]\n", "", .breaking, 10), ("sort: [note]", "sort: [stage]", .breaking, 19),
            ("q: string?", "q: string", .breaking, 22),
            ("q: string?", "q: int?", .breaking, 22),
            ("limit: int?", "limit: string?", .source, 22), ("limit: int?", "limit: int?, near: bool?", .safe, 22),
            ("  search:", "  find:", .source, 22),
            ("returns: list<Order>", "returns: list<Order>, auth: bearer", .breaking, 22),
            ("returns: list<Order>", "returns: list<Order>, envelope: data", .breaking, 22),
            ("/v1", "/v2", .breaking, 1), ("shop.example", "other.example", nil, 0),
        ] as [(String, String, Change.Verdict?, Int)])
    func oneEditIsOneChangeAtItsLine(old: String, new: String, verdict: Change.Verdict?, line: Int) throws {
        let changes = try diff(old, new).changes
        #expect(changes.map(\.verdict) == [verdict].compactMap { $0 }, "\(changes.map(\.message))")
        #expect(changes.allSatisfy { $0.location.line == line && ($0.witness != nil) == ($0.verdict == .breaking) })
    }

    @Test func anEditThatChangesParametersTooIsReportedAtEachPlace() throws {
        let moved = try diff("note: string?", "note: {type: string?, from: remark}").changes
        #expect(moved.map(\.verdict) == [.breaking, .breaking] && moved.map(\.location.line) == [12, 19])
        #expect(try diff("style: page", "style: offset").changes.map(\.verdict) == [.breaking, .safe])
    }

    /// `@` in the route is first the one and then the other.
    @Test(arguments: [
        ("query: {f: {fields: {a: @}}}", "string?", "int?", true),
        ("query: {f: {fields: {a: string}@}}", "", ", style: json", true),
        ("query: {q: {type: string?@}}", "", ", from: search", true),
        ("query: {q: @}", "string", "{enum: [a, b]}", true),
        ("body: {fields: {a: @}}", "string", "{enum: [a, b]}", true),
        ("body: {fields: {a: {type: string?@}}}", "", ", sendsNull: always", true),
        ("returns: {fields: {a: @}}", "{fields: {x: int?}}", "map<string>", true),
        ("returns: {fields: {a: @}}", "{fields: {x: int?}}", "map<int>", false),
        ("returns: {fields: @}", "{a: {fields: {b: int?}}}", "{b: {type: string?, from: a.b}}", true),
        ("returns: {fields: {a: {enum: @}}}", "{low: 1, high: 2}", "{low: 2, high: 1}", true),
        ("returns: {fields: @}", "{a: int, b: int}", "{a: {type: int, from: b}, b: {type: int, from: a}}", true),
        ("auth: @", "[bearer, basic]", "bearer", true), ("auth: @", "bearer", "[bearer, basic]", false),
        ("replyHeaders: {X-N: @}", "int", "string", true), ("headers: {@: '1'}", "X-V", "x-v", false),
    ])
    func aRouteBreaksByWhatTravels(route: String, old: String, new: String, breaks: Bool) throws {
        let versions = try [old, new].map {
            try api("routes: {r: {route: POST /r, \(route.replacing("@", with: $0))}}")
        }
        #expect(APIDiff(old: versions[0], new: versions[1]).isBreaking == breaks)
    }

    @Test(arguments: [
        ("routes: {r: 'GET /r/:a/:b'}", "routes: {r: 'GET /r/:b/:a'}", true),
        (
            "api: {baseURL: 'https://a.example/v1'}\nroutes: {r: GET /r}",
            "api: {baseURL: 'https://a.example'}\nroutes: {r: GET /v1/r}", false
        ),
        ("resources: {A: {fields: {a: string}, batch: ids}}", "resources: {A: {fields: {a: string}}}", true),
        (
            "resources: {A: {fields: {a: string}, filters: [a]}}",
            "resources: {A: {fields: {a: string}, filters: {a: {assumed: x}}}}", true
        ),
    ])
    func anAddressBreaksByWhatItNames(old: String, new: String, breaks: Bool) throws {
        #expect(APIDiff(old: try api(old), new: try api(new)).isBreaking == breaks)
    }

    @Test func theSameBytesUnderOtherFieldsBreakNothing() throws {
        let city = "city: {type: string, readOnly: true, from: address.city}"
        #expect(try !diff(city, "address: {readOnly: true, fields: {city: string}}").isBreaking)
        #expect(try diff(city, "address: {readOnly: true, fields: {city: string?}}").isBreaking)
    }

    @Test func aBreakHasItsRoutesAndASmallWitnessInEachFormat() throws {
        let found = try diff("change: int", "change: double")
        let change = try #require(found.json["changes"]?[0])
        #expect(change["routes"] == ["Order.create", "Order.get", "Order.list", "Order.update", "search"])
        let order = try #require(change["witness"]?["body"]?[0])
        #expect(order["payment"]?["kind"] == "cash" && order["note"] == nil)
        #expect(
            found.text.hasPrefix("api.yaml:6:") && found.text.contains("breaks shipped apps: 'Cash.change' can now be"))
        #expect(found.markdown.contains("### Breaks shipped apps\n\n- `api.yaml:6` 'Cash.change'"))
    }

    @Test func aNameIsNoMarkup() throws {
        let text = try diff("note: string?", "note: string?\n      '<b>[x](y)`': int?").markdown
        #expect(text.contains("is new") && !text.contains("<b>") && !text.contains("[x]"))
    }

    @Test(.enabled(if: Project.corpus != nil)) func aDocumentDoesNotDifferFromItself() throws {
        let corpus = try #require(Project.corpus)
        let files = ["openapi", "openapi-apps"].flatMap { Project.entries(of: corpus.appending(path: $0)) }.filter {
            ["json", "yaml"].contains($0.pathExtension)
        }
        try #require(files.count >= 16)
        for file in files
            + Project.entries(of: Project.root.appending(path: "Schemas")).filter({ $0.pathExtension == "yaml" })
        {
            let loaded = try api(String(contentsOf: file, encoding: .utf8), path: file.lastPathComponent)
            #expect(APIDiff(old: loaded, new: loaded).changes.map(\.message) == [], "\(file.lastPathComponent)")
        }
    }
}
