import Foundation
import RestGenRuntime
import RestGenWire

/// Cuts the page that a request asks for out of a list, and says in the API's way how the list goes on.
struct Pager {
    /// The size of a page when neither the request nor the schema gives one.
    static let defaultSize: Int = 25

    let call: RouteCall
    let rows: any RowSource
    /// The request's body, where a search may have its place.
    let body: JSONValue?

    private var cursorField: JSONPath? { call.route.result?.cursorField }

    func answer() throws -> ActionResult {
        guard let pagination = call.route.result?.pagination else {
            return ActionResult(
                content: .records(try rows.slice(0, .max).map(\.value)), headers: ["X-Total-Count": String(rows.count)])
        }
        let size = min(
            try number(pagination.sizeParameter, least: 1) ?? pagination.pageSize ?? Self.defaultSize, Int(Int32.max))
        let offset = min(try start(pagination, size: size), rows.count)
        let page = try rows.slice(offset, size)
        // Django's way, which its plain `next` gives away: links to both sides, and nothing past the end.
        let isDjango = pagination.linksBothWays
        if isDjango, pagination.style == .page, page.isEmpty, try start(pagination, size: size) > 0 {
            throw Refusal(status: 404, message: "the list has no such page")
        }
        let (end, counts) = (offset + page.count, pagination.style != .cursor)
        let following = counts ? nil : try rows.slice(end, 1).first?.key
        let next =
            end < rows.count
            ? token(pagination, offset: end, size: size, after: page.last, before: following ?? "") : nil
        let previous =
            counts && offset > 0 ? token(pagination, offset: max(0, offset - size), size: size) : nil
        let links = [
            ("first", counts ? token(pagination, offset: 0, size: size) : nil), ("prev", previous),
            ("next", next),
            (
                "last",
                counts ? token(pagination, offset: max(0, rows.count - 1) / size * size, size: size) : nil
            ),
        ].compactMap { relation, token in token.map { "<\(link($0, pagination))>; rel=\"\(relation)\"" } }

        var answer = ActionResult(content: .records(page.map(\.value)), headers: ["X-Total-Count": String(rows.count)])
        answer.appliedParameters = Set([pagination.parameter, pagination.sizeParameter].compactMap { $0 })
        if !links.isEmpty, !pagination.isInBody { answer.headers["Link"] = links.joined(separator: ", ") }
        state(.number(JSONNumber(rows.count)), at: pagination.total, in: &answer)
        if cursorField == nil {
            state(
                next.map { pagination.givesLink ? .string(link($0, pagination)) : $0 } ?? .null,
                at: pagination.next, in: &answer)
        }
        if isDjango {
            state(
                previous.map { .string(link($0, pagination)) } ?? .null, at: .body(JSONPath(key: "previous")),
                in: &answer)
        }
        state(.bool(next != nil), at: pagination.more, in: &answer)
        state(.bool(next == nil), at: pagination.last, in: &answer)
        state(.number(JSONNumber((rows.count + size - 1) / size)), at: pagination.pages, in: &answer)
        return answer
    }

    private func start(_ pagination: Pagination, size: Int) throws -> Int {
        func passed() throws -> Int {
            let number = try number(pagination.parameter, least: pagination.probesFirst ? 0 : pagination.start)
            return max(0, (number ?? 0) - pagination.start)
        }
        switch pagination.style {
        case .page, .link: return min(try passed(), Int(Int32.max)) * size
        case .offset: return try passed()
        case .cursor:
            return try text(pagination.parameter).flatMap {
                $0.isEmpty ? nil : try position(after: $0, pagination)
            } ?? 0
        }
    }

    private func position(after text: String, _ pagination: Pagination) throws -> Int {
        if let field = cursorField {
            guard let offset = try rows.offset(ofCursor: text, at: field) else {
                throw Refusal(status: 400, message: "'\(pagination.parameter)' names no record of this list")
            }
            return offset + 1
        }
        guard let cursor = PageCursor(text: text) else {
            throw Refusal(status: 400, message: "'\(pagination.parameter)' is not a cursor that this list gave out")
        }
        return try rows.offset(after: cursor)
    }

    /// The value of the style's parameter that starts at an offset.
    private func token(
        _ pagination: Pagination, offset: Int, size: Int, after last: (key: String, value: JSONValue)? = nil,
        before next: String = ""
    )
        -> JSONValue
    {
        switch pagination.style {
        case .page, .link: return .number(JSONNumber(offset / size + pagination.start))
        case .offset: return .number(JSONNumber(offset + pagination.start))
        case .cursor:
            if let field = cursorField { return last?.value[field] ?? .null }
            let values = rows.sortValues(at: offset - 1)
            return .string(PageCursor(offset: offset, last: last?.key ?? "", next: next, sortValues: values).text)
        }
    }

    private func link(_ token: JSONValue, _ pagination: Pagination) -> String {
        var query = call.query
        query.fields.removeAll { $0.name == pagination.parameter || call.route.auth.parameters.contains($0.name) }
        query.fields.append((pagination.parameter, token.string ?? token.description))
        return call.request.origin + PercentEncoding.complete(call.request.path) + "?" + query.urlEncoded
    }

    private func state(_ value: JSONValue, at source: Pagination.Source?, in answer: inout ActionResult) {
        switch source {
        case .body(let path): answer.members.append((path, value))
        case .header(let name): answer.headers[name] = value.isNull ? nil : value.string ?? value.description
        case nil: break
        }
    }

    private func text(_ name: String) -> String? {
        guard call.route.result?.pagination?.isInBody == true else { return call.query.texts(name).last }
        let value = (try? JSONPath(parsing: name)).flatMap { body?[$0] } ?? .null
        return value.isNull ? nil : value.string ?? value.description
    }

    private func number(_ name: String?, least: Int) throws -> Int? {
        guard let name, let text = text(name) else { return nil }
        guard let value = Int(text), value >= least else {
            throw Refusal(status: 400, message: "'\(name)' must be a whole number of at least \(least), not '\(text)'")
        }
        return value
    }
}
