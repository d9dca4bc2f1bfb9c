/// Reads `pagination` over what is inherited. Keys merge, but another style starts afresh.
struct PaginationReader {
    private enum Place: String, CaseIterable {
        case query, body
    }

    let reporter: Reporter

    func read(_ node: Node, over inherited: Pagination?) -> Pagination? {
        let form = node.entries == nil ? Form("style", node) : Form(node, .pagination, reporter: reporter)
        var pagination: Pagination
        if let styleNode = form.entry("style")?.value {
            if styleNode.isNull || styleNode.text == "none" { return nil }
            guard let style: Pagination.Style = reporter.choice(styleNode, "pagination style") else { return nil }
            let fresh = Pagination(
                style: style, parameter: Self.parameterKey(style), sizeParameter: style == .offset ? "limit" : nil)
            pagination = inherited.flatMap { $0.style == style ? $0 : nil } ?? fresh
        } else if let inherited {
            pagination = inherited
        } else {
            let styles = Pagination.Style.allCases.map(\.rawValue).alternatives
            reporter.missing("'pagination' needs a 'style': \(styles)", in: form, at: node.location)
            return nil
        }

        for key in ["page", "offset", "cursor"] {
            guard let entry = form.entry(key) else { continue }
            if key == Self.parameterKey(pagination.style) || pagination.style == .link {
                pagination.parameter = reporter.name(entry.value, "a parameter's name") ?? pagination.parameter
            } else {
                reporter.error("'\(key)' does not go with the style '\(pagination.style.rawValue)'", at: entry.location)
            }
        }
        if let size = form.entry("size")?.value {
            pagination.sizeParameter = size.isNone ? nil : reporter.name(size, "a parameter's name")
            if size.number != nil {
                reporter.error(
                    "'size' names a parameter, such as per_page; a number goes in 'pageSize'", at: size.location)
            }
        }
        if let entry = form.entry("next") { pagination.next = source(entry.value) }
        if let entry = form.entry("more") { pagination.more = source(entry.value) }
        if let entry = form.entry("total") { pagination.total = source(entry.value) }
        if let entry = form.entry("last") { pagination.last = source(entry.value) }
        if let entry = form.entry("pages") { pagination.pages = source(entry.value) }
        if let node = form.entry("items")?.value { pagination.items = node.isNone ? nil : reporter.path(node) }
        if let node = form["first"] { readFirst(node, into: &pagination) }
        if let node = form["in"], let place: Place = reporter.choice(node, "place") {
            pagination.isInBody = place == .body
            if place == .body, pagination.style == .link {
                reporter.error("'in: body' does not go with the style 'link'", at: node.location)
            }
        }
        for name in [pagination.parameter, pagination.sizeParameter] where pagination.isInBody {
            if let name { _ = reporter.path(Node(.scalar(name, isPlain: false), at: node.location)) }
        }
        pagination.pageSize = reporter.integer(form["pageSize"], in: 1...Limits.pageSize) ?? pagination.pageSize
        if pagination.style == .cursor, pagination.next == nil, form["next"]?.isNone ?? true,
            form.has("style") || form.has("next")
        {
            reporter.missing(
                "cursor pagination needs 'next': where a reply gives the next cursor", in: form, at: node.location)
        }
        return pagination
    }

    private func readFirst(_ node: Node, into pagination: inout Pagination) {
        (pagination.first, pagination.probesFirst) = (["0": 0, "1": 1][node.text], node.text == "unknown")
        if pagination.style == .cursor {
            reporter.error("'first' does not go with the style 'cursor'", at: node.location)
        } else if pagination.first == nil, !pagination.probesFirst || pagination.style != .page {
            reporter.expected(pagination.style == .page ? "0, 1 or 'unknown'" : "0 or 1", found: node)
        }
    }

    private static func parameterKey(_ style: Pagination.Style) -> String { style == .link ? "page" : style.rawValue }

    private func source(_ node: Node) -> Pagination.Source? {
        if node.isNone { return nil }
        guard node.entries != nil else { return reporter.path(node).map { .body($0) } }
        let form = Form(node, .pageSource, reporter: reporter)
        if form["header"] == nil {
            reporter.missing("expected a body path or {header: Name}", in: form, at: node.location)
        }
        return reporter.headerName(form["header"]).map { .header($0) }
    }
}
