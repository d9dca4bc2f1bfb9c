import RestGenJSON

/// A framework whose habits are the defaults of the conventions.
enum ServerStyle: String, CaseIterable {
    case plain, rails, django, laravel, fastapi, jsonapi

    var forms: FormDialect { self == .laravel ? .php : self == .django ? .django : .plain }

    var reasonKey: String { self == .laravel ? "message" : self == .fastapi || self == .jsonapi ? "detail" : "error" }

    var fieldErrors: FieldErrors {
        switch self {
        case .plain, .laravel: FieldErrors(path: JSONPath(key: "errors"))
        case .rails, .django: FieldErrors()
        case .jsonapi:
            FieldErrors(
                path: JSONPath(key: "errors"),
                item: .init(field: JSONPath(key: "field"), message: JSONPath(key: "detail")))
        case .fastapi:
            FieldErrors(
                path: JSONPath(key: "detail"), item: .init(field: JSONPath(key: "loc"), message: JSONPath(key: "msg")))
        }
    }

    /// What the framework's own paginator of that style does; nil if it has none.
    func pagination(_ style: Pagination.Style) -> Pagination? {
        func body(_ keys: String...) -> Pagination.Source { .body(JSONPath(steps: keys.map { .key($0) })) }
        return switch (self, style) {
        case (.django, .page): Pagination(style: style, parameter: "page", next: body("next"), total: body("count"))
        case (.laravel, .page):
            Pagination(
                style: style, parameter: "page", next: body("links", "next"), total: body("meta", "total"), pageSize: 15
            )
        case (.laravel, .cursor):
            Pagination(style: style, parameter: "cursor", next: body("links", "next"), pageSize: 15)
        case (.fastapi, .page):
            Pagination(style: style, parameter: "page", sizeParameter: "size", total: body("total"), pageSize: 50)
        case (.fastapi, .offset): Pagination(style: style, parameter: "skip", sizeParameter: "limit")
        case (.jsonapi, _):
            Pagination(
                style: style, parameter: "page[\(style == .page || style == .link ? "number" : style.rawValue)]",
                sizeParameter: style == .offset ? "page[limit]" : "page[size]", next: body("links", "next"),
                total: style == .cursor ? nil : body("meta", "total"), pageSize: 10)
        default: nil
        }
    }
}
