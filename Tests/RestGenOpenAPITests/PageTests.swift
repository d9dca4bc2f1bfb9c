import RestGenSchema
import Testing

@Suite struct PageTests {
    /// `name:type`, with `!` after a required one. A type may have further keywords, after `;`.
    private static func members(_ text: String) -> [(name: String, schema: String, isRequired: Bool)] {
        let types = [
            "i": "type: integer", "s": "type: string", "b": "type: boolean", "n": "type: number",
            "list": "type: array, items: {$ref: '#/components/schemas/Row'}",
        ]
        return text.split(separator: "|").map { member in
            let name = member.prefix { $0 != ":" }
            let parts = member.dropFirst(name.count + 1).split(separator: ";").map { types[String($0)] ?? String($0) }
            return (
                name.replacing("!", with: "").description, "{\(parts.joined(separator: ", "))}", name.hasSuffix("!")
            )
        }
    }

    /// A dot in a name makes an inner object.
    private static func object(_ members: [(name: String, schema: String, isRequired: Bool)]) -> String {
        let groups = Dictionary(grouping: members) { String($0.name.prefix { $0 != "." }) }.sorted { $0.key < $1.key }
        let properties = groups.map { key, group in
            let inner = group.map { (String($0.name.dropFirst(key.count + 1)), $0.schema, $0.isRequired) }
            return "'\(key)': " + (group[0].name == key ? group[0].schema : object(inner))
        }
        return "{type: object, required: \(groups.map(\.key)), properties: {\(properties.joined(separator: ", "))}}"
    }

    /// A reply of no members is a bare list.
    private func document(query: String, reply: String, body: String = "", headers: [String] = []) -> ImportedDocument {
        let parameters = Self.members(query).map {
            "{name: '\($0.name)', in: query, required: \($0.isRequired), schema: \($0.schema)}"
        }
        let schema = reply.isEmpty ? Self.members("a:list")[0].schema : Self.object(Self.members(reply))
        let request = "requestBody: {content: {application/json: {schema: \(Self.object(Self.members(body)))}}}"
        return ImportedDocument(
            """
            components: {schemas: {Row: {required: [id], properties: {id: {type: integer}}}}}
            paths:
              /rows:
                \(body.isEmpty ? "get" : "post"):
                  operationId: find
                  parameters: [\(parameters.joined(separator: ", "))]
                  \(body.isEmpty ? "" : request)
                  responses:
                    200:
                      headers: {\(headers.map { "\($0): {}" }.joined(separator: ", "))}
                      content: {application/json: {schema: \(schema)}}
            """)
    }

    /// The route's `pagination` on one line, once the schema is known to load.
    private func pagination(_ document: ImportedDocument) throws -> String? {
        guard try document.route("find").result?.pagination != nil else { return nil }
        let node = try #require(document.schema?["routes"]?["find"]?["pagination"])
        return node.text
            ?? node.entries?.map { "\($0.key)=\($0.value.text ?? $0.value["header"]?.text ?? "")" }.joined(
                separator: " ")
    }

    @Test(
        arguments: [
            // Spring Data, its PagedModel, and Spring HATEOAS.
            (
                "page:i;default: 0|size:i",
                "content:list|last:b|number:i|totalPages:i|totalElements:i|pageable.offset:i",
                "style=page size=size first=0 last=last total=totalElements"
            ),
            (
                "page:i;description: Zero-based page index", "content:list|page.totalPages:i|page.number:i",
                "style=page first=0 pages=page.totalPages"
            ),
            ("page:i;default: 0", "_embedded.rows:list|_links.next.href:s", "style=page first=0 next=_links.next.href"),
            // ASP.NET, ABP and OData.
            (
                "PageNumber:i;default: 1|PageSize:type: [integer, string]", "items:list|hasNextPage:b|totalCount:i",
                "style=page page=PageNumber size=PageSize more=hasNextPage total=totalCount"
            ),
            (
                "SkipCount:i|MaxResultCount:i", "items:list|totalCount:i",
                "style=offset offset=SkipCount size=MaxResultCount total=totalCount"
            ),
            ("$skip:i|$top:i", "value:list", "style=offset offset=$skip size=$top"),
            // NestJS.
            (
                "page:n|limit:n", "items:list|meta.itemCount:n|meta.totalItems:n|meta.totalPages:n",
                "style=page size=limit first=unknown pages=meta.totalPages total=meta.totalItems"
            ),
            ("cursor:s", "data:list|nextCursor:type: object;nullable: true", "style=cursor next=nextCursor"),
            ("offset:s|limit:s", "", "style=offset size=none"),
            // Laravel, which may leave its parameter out.
            (
                "", "data:list|links.next:s|meta.current_page:i|meta.total:i",
                "style=page next=links.next total=meta.total"
            ),
            ("cursor:s", "data:list|links.next:s|meta.next_cursor:s", "style=cursor next=meta.next_cursor"),
            // Django and FastAPI.
            ("page:i", "results:list|count:i|next:s|previous:s", "style=page next=next total=count"),
            ("limit:i|offset:i", "results:list|count:i|next:s|previous:s", "style=offset next=next total=count"),
            ("cursor:s", "results:list|next:s|previous:s", "style=cursor next=next"),
            ("skip:i|limit:i", "", "style=offset offset=skip"),
            // gRPC gateways, and Go.
            (
                "page_token:s|page_size:i",
                "rows:list|next_page_token:s|unreachable:type: array, items: {type: string}",
                "style=cursor cursor=page_token size=page_size next=next_page_token items=rows"
            ),
            (
                "pagination.key:s|pagination.offset:s;format: uint64", "rows:list|pagination.next_key:s",
                "style=cursor cursor=pagination.key next=pagination.next_key"
            ),
            (
                "page:i;minimum: 0", "code:i|data.list:list|data.total:i",
                "style=page first=unknown total=data.total items=data.list"
            ),
            // JSON:API, SCIM, and cursors that are keys.
            ("page[number]:i;minimum: 1|page[size]:i", "data:list", "style=page page=page[number] size=page[size]"),
            (
                "startIndex:i|count:i", "Resources:list|itemsPerPage:i|totalResults:i",
                "style=offset offset=startIndex size=count first=1 total=totalResults"
            ),
            ("after:s", "data:list|has_more:b", "style=cursor cursor=after next=data[-1].id more=has_more"),
            ("page:s", "data:list|has_more:b|next_page:s", "style=cursor cursor=page next=next_page more=has_more"),
            // What only looks like pages.
            ("after:s;description: A date|limit:i", "data:list|has_more:b", nil),
            ("offset:i;description: Minutes from UTC", "", nil),
            ("start:i|limit:i", "", nil),
            ("page:i", "id:i|lines:list", nil),
            ("page:i", "users:list|teams:list", nil),
            ("cursor:s", "", nil),
        ] as [(String, String, String?)])
    func readsWhatFrameworksWrite(query: String, reply: String, expected: String?) throws {
        #expect(try pagination(document(query: query, reply: reply)) == expected)
    }

    @Test func readsHeaders() throws {
        let counted = document(query: "page:i;default: 1", reply: "", headers: ["X-Total-Pages", "X-Total"])
        #expect(try pagination(counted) == "style=page pages=x-total-pages total=x-total")
        #expect(try pagination(document(query: "cursor:s", reply: "", headers: ["Link"])) == "style=link cursor=cursor")
    }

    @Test func aLinkDoesNotSayWhichPageIsTheFirst() throws {
        let route = try document(query: "page!:i", reply: "", headers: ["Link"]).route("find")
        #expect(route.result?.pagination?.style == .link && route.query.map(\.defaultValue) == [nil])
    }

    @Test func aSearchHasItsPlaceInTheQueryOrTheBody() throws {
        #expect(try pagination(document(query: "offset:i|limit:i", reply: "", body: "text:s")) == "offset")
        let search = document(
            query: "", reply: "a.items:list|b.items:list|b.nextPage:s", body: "paging.page:i;minimum: 1")
        #expect(try pagination(search) == "style=page page=paging.page next=b.nextPage in=body items=b.items")
        #expect(try pagination(document(query: "", reply: "data:list|links.next:s", body: "text:s")) == nil)
    }

    @Test func aListThatIsPassedOverHasANote() {
        #expect(
            document(query: "page:i;default: 1", reply: "users:list|teams:list").notes == [
                "GET /rows takes 'page' but is not paged, since its reply has several lists: teams, users; to page it, "
                    + "write beside 'import': routes: {find: {pagination: {style: page, items: PATH}}}"
            ])
        #expect(document(query: "page:i", reply: "users:list").notes == [])
        #expect(
            document(query: "offset:i", reply: "a:s").notes.first?
                .hasSuffix("{find: {returns: list<TYPE>, pagination: {style: offset}}}") == true)
    }

    @Test func aReplyThatHoldsMoreKeepsItsType() throws {
        for (reply, type) in [("rows:list|total:i", "list<Row>"), ("rows:list|state:s", "FindResponse")] {
            let document = document(query: "offset:i", reply: reply)
            #expect(try document.api.spelling(of: #require(try document.route("find").result).type) == type)
        }
    }

    @Test(
        arguments: [
            ("page!:i;minimum: 1|size!:i;maximum: 10", ["1", "10"]), ("page!:i|size!:i;default: 7", [nil, "7"]),
            ("offset!:i", ["0"]), ("pageable!:properties: {page: {type: integer}}", [nil]),
        ] as [(String, [String?])])
    func aRequiredParameterStartsAtTheFirstPageIfThatIsKnown(query: String, defaults: [String?]) throws {
        let route = try document(query: query, reply: "").route("find")
        #expect(route.result?.pagination != nil && route.query.map { $0.defaultValue?.description } == defaults)
    }
}
