import Foundation
import RestGenMock
import Testing

/// A list's own parameters, which the mock applies by what their names mean.
struct GuessedQueryTests {
    private static let names: [String] = [
        "search", "q", "ordering", "sort", "orderBy", "sortKey", "sortDirection", "order", "unit_price__gte",
        "min_price",
        "maxPrice", "price[lt]", "unitPrice.greaterThan", "created_after", "created_at__lte", "name__icontains",
        "name__istartswith", "filter[name]", "id__in", "ids", "tag", "note__isnull", "name_ne", "include", "max_count",
    ]

    private func shop() throws -> MockServer {
        let parameters = Self.names.enumerated().map { "p\($0): {type: string, from: '\($1)'}" }.joined(separator: ", ")
        return try MockServer(
            yaml: """
                api: {keys: snake_case}
                resources:
                  Item:
                    fields:
                      {name: string, unitPrice: int, createdAt: datetime, tags: list<string>, note: string?, saleCount: int?}
                    query: {\(parameters)}
                    fixtures:
                      - {name: Red bolt, unit_price: 20, created_at: "2024-01-01T10:00:00Z", tags: [steel]}
                      - {name: Nut, unit_price: 30, created_at: "2024-01-02T10:00:00Z", tags: [], note: for a bolt}
                      - {name: Blue bolt, unit_price: 10, created_at: "2024-01-03T10:00:00Z", tags: [steel, blue]}
                routes:
                  words: {route: GET /words, query: {q: string}, returns: list<string>}
                """)
    }

    @Test(arguments: [
        ("search=BOLT+red", [1]), ("search=steel", [1, 3]), ("q=a+bolt", [2]), ("q=bolt+red", []), ("q=", [1, 2, 3]),
        ("ordering=-unit_price", [2, 1, 3]), ("sort=name,desc", [1, 2, 3]), ("sort=name,asc", [3, 2, 1]),
        ("sort=price:desc", [2, 1, 3]), ("sort=created_desc", [3, 2, 1]), ("orderBy=note+asc,id+desc", [2, 3, 1]),
        ("sortDirection=descending&sortKey=unitPrice", [2, 1, 3]), ("order=name", [3, 2, 1]),
        ("unit_price__gte=20", [1, 2]), ("min_price=15&maxPrice=20", [1]), ("price[lt]=20", [3]),
        ("unitPrice.greaterThan=20", [2]), ("created_after=2024-01-02T09:00:00Z", [2, 3]),
        ("created_at__lte=2024-01-02", [1, 2]), ("name__icontains=BOLT&ordering=unit_price", [3, 1]),
        ("name__istartswith=b", [3]), ("filter[name]=Nut", [2]), ("id__in=1,3", [1, 3]), ("ids=2", [2]),
        ("tag=blue", [3]), ("note__isnull=true", [1, 3]), ("note__isnull=false", [2]), ("name_ne=Nut", [1, 3]),
    ])
    func applies(query: String, ids: [Int]) throws {
        let reply = try shop().call("GET /items?" + query)
        #expect(reply.status == 200 && reply.column("id").map(\.int) == ids)
        #expect(reply.headers["Mock-Ignored-Parameters"] == nil)
    }

    @Test(arguments: [
        ("/items?include=maker&q=nut", "include"), ("/items?sort=relevance", "sort"), ("/items?order=desc", "order"),
        ("/items?min_price=cheap&max_count=2", "min_price, max_count"), ("/words?q=a", "q"),
    ])
    func namesWhatItCannotApply(target: String, names: String) throws {
        let reply = try shop().call("GET " + target)
        #expect(reply.status == 200 && reply.headers["Mock-Ignored-Parameters"] == names)
    }

    @Test func aLongListFollowsWrites() throws {
        let mock = try MockServer(yaml: "resources: {Item: {fields: {price: int}, query: {minPrice: int}}}")
        for price in 1...200 { try mock.call("POST /items", #"{"price": \#(price)}"#) }
        #expect(try mock.call("GET /items?minPrice=11").column("id").count == 190)
        try mock.call("PATCH /items/200", #"{"price": 1}"#)
        try mock.call("PATCH /items/1", #"{"price": 11}"#)
        #expect(try mock.call("GET /items?minPrice=11").column("id").map(\.int) == [1] + Array(11...199))
    }
}
