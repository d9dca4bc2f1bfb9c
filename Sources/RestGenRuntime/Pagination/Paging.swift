import Foundation

/// Works out from a reply whether its list goes on, and where.
struct Paging: Sendable {
    let style: RESTPagination
    /// The first page's number or offset, if it is not the usual one.
    var first: Int?
    var probesFirst: Bool = false
    var isInBody: Bool = false
    var next: RESTReplyPart?
    var more: RESTReplyPart?
    var last: RESTReplyPart?
    var pages: RESTReplyPart?
    var total: RESTReplyPart?
    /// The path of the list in a result that holds more.
    var items: JSONPath?
}

extension Paging {
    /// For a route that says nothing of pages: the signs of one that the reply has all the same.
    init(guessedFrom exchange: Exchange) {
        let facts = (exchange.endpoint.replyPath == nil ? nil : try? Self.facts(in: exchange.response.json)) ?? [:]
        let members =
            facts.map { ($0.key, $0.value) }
            + ["meta", "links", "pagination", "paging"].flatMap { place in
                (facts[place]?.object ?? [:]).map { ("\(place).\($0.key)", $0.value) }
            }
        func part(_ keys: [String], where fits: (String) -> Bool) -> RESTReplyPart? {
            members.first { path, value in
                keys.contains { path == $0 || path.hasSuffix("." + $0) } && value.scalarText.map(fits) == true
            }.map { .body($0.0) }
        }
        style = .link
        next = part(["next", "next_page_url", "next_url", "nextLink"], where: Self.isAddress)
        let hints = [
            "has_more", "hasMore", "has_next", "hasNext", "next", "next_cursor", "nextCursor", "nextPageToken",
        ]
        more = next != nil ? nil : part(hints + ["next_page", "next_page_token"]) { !Self.isFalse($0) }
        total = part(["total", "count", "total_count", "totalCount", "totalElements"]) { Int($0) != nil }
    }

    /// The length of the list, and the place of the next page: nil at the end, and with no address if there is no way
    /// there.
    func read(_ exchange: Exchange, count: Int, at position: PagePosition) throws -> (Int?, PagePosition?) {
        let response = exchange.response
        let place = try PageParameter(parameter, inBody: isInBody, of: exchange)
        var following = advancing(position, from: place, count: count)
        let stated = Self.text(total ?? .header("X-Total-Count"), in: response).flatMap { Int($0) }
        // A total that the page itself exceeds was never filled in.
        let total = stated.flatMap { $0 < count ? nil : $0 }
        let saysMore = saysMore(in: response, after: following.pagesBefore, count: count)
        guard saysMore != false else { return (total, nil) }
        following.isPromised = saysMore == true || following.itemsBefore < total ?? 0

        let links = LinkHeader(response.headers["Link"] ?? "")
        let token = self.token(in: response, after: place, isPromised: saysMore == true)
        // The server has said where the pages are, and this is the last.
        let isLast = token == "" || links["next"] == nil && ["first", "prev", "last"].contains { links[$0] != nil }
        if let token, let text = token.scalarText, !text.isEmpty {
            if parameter != nil, !isLink(text) {
                guard text != place.text || saysMore == true else { return (total, nil) }
                following.address = place.moved(to: token)
            } else {
                following.address = try link(text, from: exchange, keeping: following.first)
            }
        } else if isLast, saysMore == nil {
            return (total, nil)
        } else if counts, !probesFirst || links["next"] == nil, next == nil && more == nil || following.isPromised {
            let isDoubtful = total == count && mayCountOnePage
            guard count > 0 || saysMore == true, total == nil || following.isPromised || isDoubtful,
                let number = number(after: place, count: count)
            else { return (total, nil) }
            (following.address, following.isCounted) = (place.moved(to: .number(JSONNumber(number))), true)
            if case .page = style, number == 1 { following.detour = place.moved(to: 2) }
            // A page that is shorter than was asked for proves nothing, since servers cap the size.
            following.isUnlikely =
                !following.isPromised && links["next"] == nil && (count < position.previousCount || isDoubtful)
        } else if let reference = links["next"] {
            following.address = try link(reference, from: exchange, keeping: following.first)
        }
        if more != nil, !following.isPromised { following.isUnlikely = true }
        if following.address.map(following.visited.contains) == true { following.address = nil }
        return (total, following.address != nil || following.isPromised && count > 0 ? following : nil)
    }

    /// The position after a page. A first request may start midway, and then at least so much lies before it.
    private func advancing(_ position: PagePosition, from place: PageParameter, count: Int) -> PagePosition {
        var (items, pages) = (position.itemsBefore, position.pagesBefore)
        if position.first == nil, counts, let number = place.number.map({ Int(Int32(clamping: $0)) }) {
            if case .page = style {
                pages = max(0, number - (first ?? 1))
                items = pages * count
            } else {
                items = max(0, number - (first ?? 0))
            }
        }
        return PagePosition(
            first: position.first ?? place.address.url, itemsBefore: items + count, pagesBefore: pages + 1,
            previousCount: count, visited: position.visited.union([place.address]))
    }

    /// Nil if the reply has no flag and no count of pages.
    private func saysMore(in response: RESTResponse, after pagesSeen: Int, count: Int) -> Bool? {
        if let flag = Self.text(more, in: response) { return !Self.isFalse(flag) }
        if let flag = Self.text(last, in: response), !flag.isEmpty { return Self.isFalse(flag) }
        return Self.text(pages, in: response).flatMap { Int($0) }.flatMap {
            $0 > 0 || count == 0 ? pagesSeen < $0 : nil
        }
    }

    /// What `next` holds. Servers that have no null end a list with 0 or -1, which gives empty text as null does.
    private func token(in response: RESTResponse, after place: PageParameter, isPromised: Bool) -> JSONValue? {
        guard let value = Self.value(next, in: response) else { return nil }
        guard let text = value.scalarText else { return "" }
        guard let number = Int(text) else { return value }
        if counts { return number > max(0, place.number ?? 0) ? .number(JSONNumber(number)) : "" }
        if case .body(let path) = next, path.contains("[-1]") { return value }
        return isPromised || number > 0 || number < -1 ? value : ""
    }

    /// Some servers mean by `count` the items of one page.
    private var mayCountOnePage: Bool {
        guard case .body(let path) = total else { return false }
        return ["count", "itemcount", "item_count"].contains(path.lowercased().split(separator: ".").last)
    }

    /// The members of a body that are not lists.
    private static func facts(in body: Data) throws -> JSONObject {
        try body.withUnsafeBytes { bytes in
            var (reader, facts, isFirst) = (JSONReader(bytes), JSONObject(), true)
            guard try reader.peek() == .object else { return facts }
            try reader.open()
            while try reader.nextMember(isFirst: isFirst) {
                isFirst = false
                let token = try reader.key()
                let key = try reader.text(of: token)
                if try reader.peek() == .array { try reader.skipValue() } else { facts[key] = try reader.value() }
            }
            return facts
        }
    }

    /// Empty for null; nil if it is absent.
    private static func text(_ part: RESTReplyPart?, in response: RESTResponse) -> String? {
        value(part, in: response).map { $0.scalarText ?? "" }
    }

    private static func value(_ part: RESTReplyPart?, in response: RESTResponse) -> JSONValue? {
        switch part {
        case nil:
            return nil
        case .header(let name):
            return response.headers[name].map { .string($0.trimmingCharacters(in: .whitespaces)) }
        case .body(let path):
            // Reading the items has checked the whole body, and a tree of it would take several times its size.
            return try? response.json.withUnsafeBytes { bytes -> JSONValue? in
                var reader = JSONReader(bytes)
                guard try reader.seek(JSONPath(parsing: path)), try ![.array, .object].contains(reader.peek()) else {
                    return nil
                }
                return try reader.value()
            }
        }
    }

    private static func isFalse(_ text: String) -> Bool { ["", "false", "0"].contains(text.lowercased()) }

    private var parameter: String? {
        switch style {
        case .page(let name), .offset(let name), .cursor(let name): name
        case .link: nil
        }
    }

    private var counts: Bool {
        switch style {
        case .page, .offset: true
        case .cursor, .link: false
        }
    }

    private func isLink(_ token: String) -> Bool { Self.isAddress(token) || counts && token.hasPrefix("/") }

    /// A base64 cursor can begin with a slash, but has no question mark.
    private static func isAddress(_ token: String) -> Bool {
        ["http://", "https://", "?"].contains(where: token.lowercased().hasPrefix)
            || token.hasPrefix("/") && token.contains("?")
    }

    /// Some servers leave the request's filters out of their links. Behind a proxy, many name their inner address.
    private func link(_ reference: String, from exchange: Exchange, keeping first: URL?) throws -> PagePosition.Address
    {
        let own = exchange.request.url
        guard let link = (exchange.response.url ?? own).resolving(reference)?.moved(toOriginOf: own) else {
            throw exchange.error(.pagination, "the link to the next page is not an http or https URL")
        }
        return PagePosition.Address(url: link.keepingQuery(of: first ?? link, except: parameter))
    }

    /// The page number or offset that follows. Where the first page's is unknown, page 1 may still be to come.
    private func number(after place: PageParameter, count: Int) -> Int? {
        var (value, overflow) = (place.number ?? (probesFirst ? 0 : first ?? 1)).addingReportingOverflow(1)
        if case .offset = style { (value, overflow) = (place.number ?? first ?? 0).addingReportingOverflow(count) }
        return overflow ? nil : value
    }
}
