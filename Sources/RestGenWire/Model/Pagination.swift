import RestGenJSON

/// How a list is cut into pages.
package struct Pagination: Sendable {
    package enum Style: String, CaseIterable, Sendable {
        case page, offset, cursor, link
    }

    /// Where a reply says something about its page.
    package enum Source: Equatable, Sendable {
        /// A path from the root of the body, outside the envelope.
        case body(JSONPath)
        case header(String)
    }

    package var style: Style
    /// The query parameter that holds the page number, offset or cursor. For `link`, the one that the mock's
    /// links use.
    package var parameter: String
    package var sizeParameter: String?
    /// Whether those two are paths in the request's JSON body, inside its envelope.
    package var isInBody: Bool = false
    /// The first page's number or offset, 0 or 1, if the schema states it.
    package var first: Int?
    /// Whether the client must find out if pages count from zero or from one.
    package var probesFirst: Bool = false
    /// The next cursor, page number or URL. Always present for `cursor`.
    package var next: Source?
    package var more: Source?
    /// A flag that is true on the last page.
    package var last: Source?
    /// The number of pages.
    package var pages: Source?
    package var total: Source?
    /// Where the list is, in a result that holds more.
    package var items: JSONPath?
    /// The mock's page size when a request names none.
    package var pageSize: Int?

    /// The number or offset that the mock gives its first page.
    package var start: Int { first ?? (style == .offset ? 0 : 1) }

    /// Django's way, which its plain `next` gives away: links to both sides, and no page past the end.
    package var linksBothWays: Bool {
        if case .body(JSONPath(key: "next")) = next { !isInBody && items == nil } else { false }
    }

    /// Whether the mock puts a URL at `next`, and not a value of the parameter.
    package var givesLink: Bool {
        let name =
            switch next {
            case .body(let path): path.description
            case .header(let name): name
            case nil: ""
            }
        let isNamed = ["url", "uri", "link", "href"].contains(where: name.lowercased().contains)
        return !isInBody && (linksBothWays || style == .link || isNamed)
    }

    package init(
        style: Style, parameter: String, sizeParameter: String? = nil, next: Source? = nil, more: Source? = nil,
        total: Source? = nil, pageSize: Int? = nil
    ) {
        (self.style, self.parameter, self.sizeParameter) = (style, parameter, sizeParameter)
        (self.next, self.more, self.total, self.pageSize) = (next, more, total, pageSize)
    }
}
