import Foundation

/// Works out from a reply whether its list goes on, and where.
struct Paging: Sendable {
    let style: RESTPagination
    let next: RESTReplyPart?
    let more: RESTReplyPart?
    let total: RESTReplyPart?

    func read(_ exchange: Exchange, count: Int, at position: PagePosition) throws -> (Int?, PagePosition?) {
        let response = exchange.response
        func text(_ part: RESTReplyPart?) throws -> String? {
            switch part {
            case nil:
                return nil
            case .header(let name):
                return response.headers[name]?.trimmingCharacters(in: .whitespaces)
            case .body(let path):
                // Reading the items has checked the whole body, and a tree of it would take several times its size.
                let place = try JSONPath(parsing: path)
                return try response.body.withUnsafeBytes { bytes in
                    var reader = JSONReader(bytes)
                    guard try reader.seek(place), try ![.array, .object].contains(reader.peek()) else { return nil }
                    return try reader.value().scalarText
                }
            }
        }
        let total = try text(total ?? .header("X-Total-Count")).flatMap { Int($0) }
        if more != nil, ["", "false", "0"].contains(try text(more)?.lowercased() ?? "") { return (total, nil) }

        let url = exchange.request.url
        var following = position
        following.itemsBefore += count
        following.previousCount = count
        following.isCounted = false
        following.visited.insert(url.absoluteString)
        var reference: String?
        if next != nil {
            guard let token = try text(next), !token.isEmpty else { return (total, nil) }
            if let parameter, !isLink(token) {
                guard token != url.parameter(parameter) else { return (total, nil) }
                following.url = url.setting(parameter: parameter, to: token)
            } else {
                reference = token
            }
        } else if let counted = counted(from: exchange, count: count, total: total, at: position) {
            following.url = counted
            following.isCounted = true
        } else {
            guard !counts, let link = LinkHeader(response.headers["Link"] ?? "")["next"] else { return (total, nil) }
            reference = link
        }
        if let reference {
            guard let link = (response.url ?? url).resolving(reference) else {
                throw exchange.error(.pagination, "the link to the next page is not a URL")
            }
            following.url = link
        }
        return (total, following.visited.contains(following.url?.absoluteString ?? "") ? nil : following)
    }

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

    /// A base64 cursor can begin with a slash, but has no question mark.
    private func isLink(_ token: String) -> Bool {
        if token.lowercased().hasPrefix("http://") || token.lowercased().hasPrefix("https://") { return true }
        return (token.hasPrefix("/") || token.hasPrefix("?")) && (counts || token.contains("?"))
    }

    /// The URL with its page number or offset moved on; nil at the end of the list.
    private func counted(from exchange: Exchange, count: Int, total: Int?, at position: PagePosition) -> URL? {
        guard counts, let parameter, count > 0 || more != nil else { return nil }
        let url = exchange.request.url
        let current = url.parameter(parameter).flatMap { Int($0) }
        var (value, overflow) = (current ?? 1).addingReportingOverflow(1)
        var reached = position.itemsBefore + count
        if case .offset = style {
            (value, overflow) = (current ?? 0).addingReportingOverflow(count)
            reached = value
        }
        guard !overflow else { return nil }
        if more == nil {
            if let total, reached >= total { return nil }
            let links = LinkHeader(exchange.response.headers["Link"] ?? "")
            if links["next"] == nil {
                if ["first", "prev", "last"].contains(where: { links[$0] != nil }) { return nil }
                // A page that is shorter than was asked for proves nothing, since servers cap the size.
                if count < position.previousCount { return nil }
            }
        }
        return url.setting(parameter: parameter, to: String(value))
    }
}
