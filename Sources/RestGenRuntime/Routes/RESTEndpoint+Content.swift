import Foundation

extension RESTEndpoint {
    /// Adds a query parameter. Nil and an empty list are left out, and an object is written `name[key]=value`.
    public func query(_ name: String, _ value: any RESTValue, style: RESTListStyle = .repeat) -> RESTEndpoint {
        with("the query parameter '\(name)'") { try $0.parameters.add(name, value, style: style) }
    }

    /// Adds each field of a model as a query parameter. `styles` names lists by their wire keys.
    public func queryFields(_ model: any RESTValue, styles: [String: RESTListStyle] = [:]) -> RESTEndpoint {
        with("the query") { try $0.parameters.addFields(of: WireCoding.tree(model, recipe: nil), styles: styles) }
    }

    /// Lets these query parameters keep their escapes and reserved characters, but for `&`, `+`, `#` and brackets.
    public func allowingReserved(_ names: String...) -> RESTEndpoint {
        with { $0.parameters.reservedNames.formUnion(names) }
    }

    /// Turns `name=-title`, added earlier, into `name=title&direction=desc`.
    public func sort(_ name: String, direction: String) -> RESTEndpoint {
        with { $0.parameters.splitSort(name, direction: direction) }
    }

    /// Writes the body, and the parameters that are added after this, as PHP reads them.
    ///
    /// Booleans are 1 and 0, and a form's lists have brackets. A multipart PUT, PATCH or DELETE is sent as a POST that
    /// names its method in `_method`.
    public func phpForms() -> RESTEndpoint { with { ($0.parameters.dialect, $0.form.dialect) = (.php, .php) } }

    /// Writes a form or a multipart body as Django REST framework reads it, with names such as `a.b` and `a[0]b`.
    public func djangoForms() -> RESTEndpoint { with { $0.form.dialect = .django } }

    /// Sends a value as JSON. Nil sends no body.
    public func json(_ value: any RESTValue) -> RESTEndpoint { sending(value, as: .json) }

    /// Sends the fields of a model or map as `application/x-www-form-urlencoded`. A null is an empty value.
    public func form(_ value: any RESTValue, styles: [String: RESTListStyle] = [:]) -> RESTEndpoint {
        sending(value, as: .form(styles))
    }

    /// Sends the fields of a model or map as `multipart/form-data`, with a file part for each `RESTFile`.
    public func multipart(_ value: any RESTValue, styles: [String: RESTListStyle] = [:]) -> RESTEndpoint {
        sending(value, as: .multipart(styles))
    }

    /// Says how one field of a form or a multipart body is written.
    ///
    /// - Parameters:
    ///   - name: The wire keys that lead to the field, joined by dots.
    ///   - style: Replaces the usual way to write a list or an object.
    ///   - contentType: The type of its part, unless it is a file that has one.
    ///   - omitsEmpty: Whether null or an empty list is left out, and not sent as an empty value.
    public func part(
        _ name: String, style: RESTListStyle? = nil, contentType: String? = nil, omitsEmpty: Bool = false
    ) -> RESTEndpoint {
        with { $0.form.parts[name] = FormFields.Part(style: style, contentType: contentType, omitsEmpty: omitsEmpty) }
    }

    /// Sends a `RESTFile`, `Data` or text as the whole body.
    public func raw(_ value: any RESTValue) -> RESTEndpoint { sending(value, as: .raw) }

    /// Sends any `Encodable` value as JSON.
    public func encodable(_ value: any Encodable, encoder: JSONEncoder = JSONEncoder()) -> RESTEndpoint {
        with("the body") { $0.body = RequestBody(value: try encoder.encode(value), encoding: .encodedJSON) }
    }

    /// Wraps the body so that it stands at a path, such as `post` or `data.attributes`. Nil unwraps it.
    public func envelope(_ path: String?) -> RESTEndpoint {
        with("the envelope") { $0.requestPath = try Self.parse(path) }
    }

    /// Reads the result from a path in the reply, such as `results`. Nil reads the whole reply.
    public func reply(at path: String?) -> RESTEndpoint {
        with("the reply's path") { $0.replyPath = try Self.parse(path) }
    }

    /// Reads an empty reply, or one whose list is null or absent, as a page with no items.
    public func optionalList() -> RESTEndpoint { with { $0.listIsOptional = true } }

    /// Reads and writes the recipe's model, or a list of it, with this recipe.
    public func recipe<Model>(_ recipe: RESTRecipe<Model>) -> RESTEndpoint {
        with { $0.anyRecipe = AnyRecipe(recipe, besides: anyRecipe) }
    }

    /// Names the type of a non-2xx body, which becomes `RESTError.payload`.
    public func errorBody(_ type: any RESTValue.Type) -> RESTEndpoint { with { $0.errorType = type } }

    /// Names the model whose Swift names key `RESTError.fieldErrors`. The body's type is asked too.
    public func model(_ type: any RESTModel.Type) -> RESTEndpoint { with { $0.modelType = type } }

    /// Says where a refusal lists its field errors: at `errors` unless set, and at the root for nil.
    ///
    /// `field` and `message` are paths in one object, or each of a list. Without them, an object of messages is expected.
    public func fieldErrors(at path: String?, field: String? = nil, message: String? = nil) -> RESTEndpoint {
        with("the path of field errors") {
            $0.errorShape.path = try Self.parse(path)
            $0.errorShape.field = try Self.parse(field)
            $0.errorShape.message = try Self.parse(message)
        }
    }

    /// The status whose body is read for field errors at its root; 422 unless set.
    public func validationStatus(_ status: Int) -> RESTEndpoint { with { $0.errorShape.status = status } }

    /// Says how a list goes on.
    ///
    /// - Parameters:
    ///   - style: How the next page is asked for.
    ///   - inBody: Whether the style's parameter is a path in the JSON body.
    ///   - first: The first page's number or offset, if it is not 1 for a page and 0 for an offset.
    ///   - probesFirst: Finds out whether pages count from zero or one, at the cost of one request.
    ///   - next: A URL, or the next value of the style's parameter.
    ///   - more: A flag that is true while pages follow.
    ///   - last: A flag that is true on the last page.
    ///   - pages: The number of pages.
    ///   - total: The number of items.
    ///   - items: The path of the list, in a result that holds more.
    public func paginated(
        _ style: RESTPagination, inBody: Bool = false, first: Int? = nil, probesFirst: Bool = false,
        next: RESTReplyPart? = nil, more: RESTReplyPart? = nil, last: RESTReplyPart? = nil,
        pages: RESTReplyPart? = nil, total: RESTReplyPart? = nil, items: String? = nil
    ) -> RESTEndpoint {
        with("the pagination") {
            for case .body(let path)? in [next, more, last, pages, total] { _ = try Self.parse(path) }
            guard (0...1).contains(first ?? 0) else { throw ValueFault("'first' must be 0 or 1") }
            $0.paging = Paging(
                style: style, first: first, probesFirst: probesFirst, isInBody: inBody, next: next, more: more,
                last: last, pages: pages, total: total, items: try Self.parse(items))
        }
    }

    private func sending(_ value: any RESTValue, as encoding: RequestBody.Encoding) -> RESTEndpoint {
        with { $0.body = value.unwrapped.map { RequestBody(value: $0, encoding: encoding) } }
    }

    private static func parse(_ path: String?) throws -> JSONPath? {
        guard let path, !path.isEmpty else { return nil }
        return try JSONPath(parsing: path)
    }
}
