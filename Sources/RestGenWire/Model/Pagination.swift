import RestGenJSON

/// How a list is cut into pages.
package struct Pagination: Sendable {
    package enum Style: String, CaseIterable, Sendable {
        case page, offset, cursor, link
    }

    /// Where a reply says something about its page.
    package enum Source: Sendable {
        /// A path from the root of the body, outside the envelope.
        case body(JSONPath)
        case header(String)
    }

    package var style: Style
    /// The query parameter that holds the page number, offset or cursor. For `link`, the one that the mock's
    /// links use.
    package var parameter: String
    package var sizeParameter: String?
    /// The next cursor, page number or URL. Always present for `cursor`.
    package var next: Source?
    package var more: Source?
    package var total: Source?
    /// The mock's page size when a request names none.
    package var pageSize: Int?

    package init(
        style: Style, parameter: String, sizeParameter: String? = nil, next: Source? = nil, more: Source? = nil,
        total: Source? = nil, pageSize: Int? = nil
    ) {
        (self.style, self.parameter, self.sizeParameter) = (style, parameter, sizeParameter)
        (self.next, self.more, self.total, self.pageSize) = (next, more, total, pageSize)
    }
}
