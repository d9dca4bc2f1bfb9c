import RestGenJSON
import Testing

struct TypeTests {
    @Test(arguments: [
        ("1, 2", "int"), ("1, 3000000000", "int64"), ("1, 2.5", "double"), ("1.0", "double"), ("1e999", "json"),
        ("9007199254740993, 0.5", "decimal"), ("0.10000000000000001", "double"), ("1e-400", "json"),
        ("99999999999999999999", "decimal"), ("true, null", "bool?"), ("null", "json?"), (#"1, "a""#, "json"),
        (#""2024-02-29""#, "date"), (#""2024-02-29", "2023-02-29""#, "string"),
        (#""2024-02-29T10:00:00.5+01:00""#, "datetime"), (#""2024-02-29T10:00:00""#, "string"),
        (#""https://example.com/a""#, "url"), (#""https://example.com/a{/b}""#, "string"),
        (#""123e4567-e89b-12d3-a456-426614174000""#, "uuid"), ("[], [1, null]", "list<int?>"), ("[]", "list<json>"),
        ("{}", "map<json>"), (#"{"2024-01-01": 1}, {"17": 2}"#, "map<int>"),
        (#"{"en": "a", "de": "b", "pt-BR": "c"}"#, "map<string>"),
    ])
    func picksTheNarrowestTypeThatFitsAll(values: String, type: String) throws {
        let records = try #require(JSONValue(parsing: "[\(values)]").array).enumerated().map {
            #"{"id": \#($0), "x": \#($1)}"#
        }
        let inferred = try Inferred(["posts.jsonl": records.joined(separator: "\n")])
        #expect(inferred["resources.Post.fields.x"] == .string(type))
    }

    @Test func namesFieldsAndSharesTypes() throws {
        let inferred = try Inferred([
            "order.json": """
            {"id": "a", "html_url": "x", "oddOne": 1, "+1": 2, "a.b": 3, "price": 1.5, "fee": "0.10", "created": 1700000000,
             "billing_address": {"city": "A"}, "shipping_address": {"city": "B"}, "line_items": [{"n": 1}, {}]}
            """
        ])
        #expect(inferred["api.keys"] == "snake_case")
        #expect(
            inferred["resources.Order.fields"] == [
                "id": ["type": "string", "readOnly": true], "htmlURL": "string",
                "oddOne": ["type": "int", "from": "oddOne"], "plus1": ["type": "int", "from": "+1"],
                "aB": ["type": "int", "from": #"a\.b"#], "price": "decimal",
                "fee": ["type": "decimal", "transform": "decimalString"],
                "created": ["type": "datetime", "transform": "epochSeconds", "readOnly": true],
                "billingAddress": "Address", "shippingAddress": "Address", "lineItems": "list<LineItem>",
            ])
        #expect(
            inferred["types"] == ["Address": ["fields": ["city": "string"]], "LineItem": ["fields": ["n": "int?"]]])
    }

    @Test func findsRecursionButNotInLookalikes() throws {
        let inferred = try Inferred([
            "node.json": #"{"id": 1, "team": {"id": 5}, "kids": [{"id": 2, "team": {"id": 5}, "kids": []}]}"#
        ])
        #expect(inferred["resources.Node.fields.kids"] == "list<Node>")
        #expect(inferred["resources.Node.fields.team"] == "Team")
    }
}
