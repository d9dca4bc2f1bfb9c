import RestGenJSON

/// The pagination that a request's parameters and a reply's members show, in a document or in a sample.
package struct PageGuess {
    package private(set) var style: Pagination.Style
    /// The parameter that names a place; nil where only the reply's link does.
    package private(set) var place: PageClue?
    package private(set) var size: PageClue?
    /// The first page's number or offset; nil if nothing says.
    package private(set) var first: Int?
    private var next: JSONValue?
    private var ends: [(key: String, clue: PageClue?)] = []

    /// `list` is the name of the list, and `lastKey` the path of its last item's key. Nil if there is no sure way to
    /// the next page.
    package init?(parameters: [PageClue], reply: [PageClue], list: String, lastKey: String?) {
        let address = reply.named(PageWords.nextAddresses, .text) ?? Self.plainLink(in: reply)
        let more = reply.named(PageWords.moreFlags, .flag)
        let cursor = parameters.named(PageWords.cursors, .text, .number)
        let after = parameters.named(["after"], .text, .number).flatMap { Self.isTime($0) ? nil : $0 }
        let hasLinkHeader = reply.contains { $0.isHeader && $0.word == "link" }
        let (page, offset) = (Self.page(among: parameters), Self.offset(among: parameters))
        let token = reply.named(PageWords.nextCursors, .text, .number)

        if let cursor = cursor
            ?? parameters.named(PageWords.looseCursors, .text).flatMap({ Self.isTime($0) ? nil : $0 }),
            let source = token ?? Self.looseToken(for: cursor, in: reply, isAlone: page == nil && offset == nil)
                ?? (PageWords.cursors.contains(cursor.word) ? address : nil)
        {
            (style, place, next) = (.cursor, cursor, source.source)
        } else if let cursor = cursor ?? after, page == nil, offset == nil,
            PageWords.itemCursors.contains(cursor.word) || cursor.word == "after" && more != nil
                || cursor.mentions("id of the last"),
            let source = lastKey.map(JSONValue.string) ?? reply.named(["lastid"], .text, .number)?.source
        {
            (style, place, next) = (.cursor, cursor, source)
        } else if let linked = [cursor, after].lazy.compactMap({ $0 }).first(where: {
            $0.mentions("link header", "`link` header")
        }) ?? (hasLinkHeader ? parameters.named(PageWords.pageNumbers, .number, .text) ?? cursor ?? after : nil) {
            (style, place) = (.link, page ?? linked)
            first = page.flatMap { Self.firstPage($0, reply: reply) }
        } else if let page, offset == nil || page.word != "pageid" {
            (style, place, first) = (.page, page, Self.firstPage(page, reply: reply))
            next = (address ?? reply.named(["nextpage", "nextpagenumber", "next"], .number, .text))?.source
        } else if let offset {
            (style, place) = (.offset, offset)
            // SCIM and OpenSearch, which count from one.
            let isOrdinal = offset.word == "startindex" && reply.named(["itemsperpage"], .number) != nil
            first = offset.describedStart ?? (offset.usual == 1 || offset.minimum == 1 || isOrdinal ? 1 : 0)
            next = (address ?? reply.named(["nextoffset"], .number, .text))?.source
        } else if let address {
            // Laravel's documents leave `page` out.
            let isNumbered = reply.named(["currentpage"], .number) != nil
            (style, next, first) = (isNumbered ? .page : .link, address.source, 1)
        } else if Self.isLaravel(reply) {
            (style, first) = (.page, 1)
        } else {
            return nil
        }
        size = parameters.named(PageWords.sizes + (style == .cursor ? ["first"] : []), .number)
        let counts = [PageWords.word(list) + "count", "total" + PageWords.word(list), "count", "itemcount"]
        let total = reply.filter { !$0.mentions("this page", "current page", "in this response", "returned in") }
            .named(PageWords.totals + counts, .number)
        let last = more == nil ? reply.named(PageWords.lastFlags, .flag) : nil
        // The number of the last page is a count only of pages that start at one.
        let pages = reply.named(PageWords.pageCounts.filter { $0 != "lastpage" || first != 0 }, .number)
        ends = [
            ("more", more), ("last", last), ("pages", style == .page && more ?? last == nil ? pages : nil),
            ("total", total),
        ]
    }

    /// The keys of `pagination`, without those that have their defaults.
    package var keys: JSONObject {
        let nameKey = style == .link ? "page" : style.rawValue
        var keys: JSONObject = ["style": .string(style.rawValue)]
        if let place, place.name != nameKey {
            let isCursor = style == .link && !PageWords.pageNumbers.contains(place.word)
            keys[isCursor ? "cursor" : nameKey] = .string(place.name)
        }
        if size?.name != (style == .offset ? "limit" : nil) { keys["size"] = .string(size?.name ?? "none") }
        if style != .cursor, first != (style == .offset ? 0 : 1) {
            // A reply that names the next page leaves nothing to find out.
            keys["first"] = first.map { .number(JSONNumber($0)) } ?? (style == .page && next == nil ? "unknown" : nil)
        }
        if let usual = size?.usual, (1...Limits.pageSize).contains(usual) {
            keys["pageSize"] = .number(JSONNumber(usual))
        }
        keys["next"] = next
        for (key, clue) in ends { keys[key] = clue?.source }
        return keys
    }

    /// The parameter that most looks like a place in a list, and the style that it suggests.
    package static func likelyPlace(among parameters: [PageClue]) -> (clue: PageClue, style: Pagination.Style)? {
        let after = parameters.named(["after", "page"], .text).flatMap {
            $0.mentions("cursor", "pagina", "token") ? $0 : nil
        }
        return page(among: parameters).map { ($0, .page) } ?? offset(among: parameters).map { ($0, .offset) }
            ?? (parameters.named(PageWords.cursors, .text, .number) ?? after).map { ($0, .cursor) }
    }

    /// A number that a document calls text is still a number, unless it is described as something else.
    private static func page(among parameters: [PageClue]) -> PageClue? {
        let hasSize = parameters.named(PageWords.sizes, .number, .text) != nil
        return parameters.filter { clue in
            guard clue.word != "pageid" || hasSize && clue.minimum == 1 else { return false }
            return clue.kind == .number
                || (hasSize || clue.usual != nil || clue.mentions("number")) && !clue.mentions("cursor", "token")
        }.named(PageWords.pageNumbers, .number, .text)
    }

    private static func offset(among parameters: [PageClue]) -> PageClue? {
        let hasSize = parameters.named(PageWords.sizes, .number) != nil
        let words = PageWords.offsets + PageWords.looseOffsets
        let counting = parameters.filter {
            words.contains($0.word) && !isTime($0) && !$0.mentions("byte", "page number")
        }
        let loose = counting.filter { $0.usual == 0 || $0.mentions("offset", "index", "skip", "pagina") }
        let spelled = counting.filter { !$0.mentions("cursor", "token", "previous") }.named(["offset", "skip"], .text)
        return counting.named(PageWords.offsets, .number)
            ?? (parameters.named(PageWords.sizes, .text) == nil ? nil : spelled)
            ?? (hasSize ? loose.named(PageWords.looseOffsets, .number) : nil)
            ?? (parameters.named(["max", "maxresults"], .number) == nil
                ? nil : counting.named(["first", "startat"], .number))
    }

    private static func isTime(_ clue: PageClue) -> Bool {
        let words: Set<Substring> = ["date", "time", "timestamp", "timezone", "utc", "epoch", "seconds", "minutes"]
        return !clue.mentions("cursor", "pagina") && clue.prose.split { !$0.isLetter }.contains(where: words.contains)
    }

    /// A minimum of zero proves nothing, since it is also how an unsigned number is written.
    private static func firstPage(_ page: PageClue, reply: [PageClue]) -> Int? {
        if let stated = page.describedStart ?? page.usual, stated == 0 || stated == 1 { return stated }
        if page.minimum == 1 || isLaravel(reply) { return 1 }
        let isSpring =
            reply.named(["number"], .number) != nil && reply.named(["totalelements", "last"], .number, .flag) != nil
        return isSpring && page.minimum == 0 ? 0 : nil
    }

    private static func isLaravel(_ reply: [PageClue]) -> Bool {
        ["currentpage", "lastpage", "perpage", "from"].allSatisfy { reply.named([$0], .number) != nil }
    }

    /// A plain `next` is a link if it is declared as one, or stands beside `previous` as Django's does.
    private static func plainLink(in reply: [PageClue]) -> PageClue? {
        guard let next = reply.named(["next"], .text) else { return nil }
        return next.isAddress || reply.named(["previous"], .text) != nil && reply.named(["count"], .number) != nil
            ? next : nil
    }

    /// `next`, or a member named as the parameter is. Beside a page number or an offset, those may tell of that.
    private static func looseToken(for cursor: PageClue, in reply: [PageClue], isAlone: Bool) -> PageClue? {
        guard isAlone else { return nil }
        let echoes = ["cursor", "after", "marker", "bookmark", "scrollid", "pagetoken", "paginationtoken", "offset"]
        let members = reply.filter { $0.word != cursor.word || !$0.mentions("current", "requested") }
        return members.named(
            ["nextpage", "next", "next" + cursor.word] + echoes.filter { $0 == cursor.word }, cursor.kind)
    }
}
