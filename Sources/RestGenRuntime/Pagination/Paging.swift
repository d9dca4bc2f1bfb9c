import Foundation

/// Works out from a reply whether its list goes on, and where.
struct Paging: Sendable {
    let style: RESTPagination
    let next: RESTReplyPart?
    let more: RESTReplyPart?
    let total: RESTReplyPart?

    /// For a route that says nothing of pages: the signs of one that the reply has all the same.
    init(guessedFrom exchange: Exchange) {
        let facts = (exchange.endpoint.replyPath == nil ? nil : try? Self.facts(in: exchange.response.body)) ?? [:]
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

    init(style: RESTPagination, next: RESTReplyPart?, more: RESTReplyPart?, total: RESTReplyPart?) {
        (self.style, self.next, self.more, self.total) = (style, next, more, total)
    }

    /// The length of the list, and the place of the next page: nil at the end, and with no URL if there is no way there.
    func read(_ exchange: Exchange, count: Int, at position: PagePosition) throws -> (Int?, PagePosition?) {
        let (response, url) = (exchange.response, exchange.request.url)
        let total = Self.text(total ?? .header("X-Total-Count"), in: response).flatMap { Int($0) }
        let saysMore = Self.text(more, in: response).map { !Self.isFalse($0) }
        guard saysMore != false else { return (total, nil) }

        var following = PagePosition(first: position.first ?? url, visited: position.visited)
        (following.itemsBefore, following.previousCount) = (position.itemsBefore + count, count)
        following.visited.insert(url.absoluteString)
        following.isPromised = saysMore == true || following.itemsBefore < total ?? 0

        let links = LinkHeader(response.headers["Link"] ?? "")
        let token = Self.text(next, in: response)
        // The server has said where the pages are, and this is the last.
        let isLast = token == "" || links["next"] == nil && ["first", "prev", "last"].contains { links[$0] != nil }
        if let token, !token.isEmpty {
            if let parameter, !isLink(token) {
                guard token != url.parameter(parameter) || saysMore == true else { return (total, nil) }
                following.url = url.setting(parameter: parameter, to: token)
            } else {
                following.url = try link(token, from: exchange, keeping: following.first)
            }
        } else if isLast, saysMore == nil {
            return (total, nil)
        } else if counts, next == nil || following.isPromised, more == nil || following.isPromised {
            guard count > 0 || saysMore == true, let counted = counted(from: url, count: count) else {
                return (total, nil)
            }
            if case .offset = style, counted.value >= total ?? .max, saysMore == nil { return (total, nil) }
            guard total == nil || following.isPromised else { return (total, nil) }
            (following.url, following.isCounted) = (counted.url, true)
            // A page that is shorter than was asked for proves nothing, since servers cap the size.
            following.isUnlikely = !following.isPromised && links["next"] == nil && count < position.previousCount
        } else if let reference = links["next"] {
            following.url = try link(reference, from: exchange, keeping: following.first)
        }
        if more != nil, !following.isPromised { following.isUnlikely = true }
        if following.visited.contains(following.url?.absoluteString ?? "") { following.url = nil }
        return (total, following.url != nil || following.isPromised && count > 0 ? following : nil)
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
        switch part {
        case nil:
            return nil
        case .header(let name):
            return response.headers[name]?.trimmingCharacters(in: .whitespaces)
        case .body(let path):
            // Reading the items has checked the whole body, and a tree of it would take several times its size.
            return try? response.body.withUnsafeBytes { bytes in
                var reader = JSONReader(bytes)
                guard try reader.seek(JSONPath(parsing: path)), try ![.array, .object].contains(reader.peek()) else {
                    return nil
                }
                return try reader.value().scalarText ?? ""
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

    /// Some servers leave the request's filters out of their links.
    private func link(_ reference: String, from exchange: Exchange, keeping first: URL?) throws -> URL {
        guard let link = (exchange.response.url ?? exchange.request.url).resolving(reference) else {
            throw exchange.error(.pagination, "the link to the next page is not a URL")
        }
        return link.keepingQuery(of: first ?? link, except: parameter)
    }

    /// The URL with its page number or offset moved on.
    private func counted(from url: URL, count: Int) -> (url: URL, value: Int)? {
        guard let parameter else { return nil }
        let current = url.parameter(parameter).flatMap { Int($0) }
        var (value, overflow) = (current ?? 1).addingReportingOverflow(1)
        if case .offset = style { (value, overflow) = (current ?? 0).addingReportingOverflow(count) }
        return overflow ? nil : (url.setting(parameter: parameter, to: String(value)), value)
    }
}
