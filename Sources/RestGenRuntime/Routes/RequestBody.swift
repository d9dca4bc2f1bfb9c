import Foundation

/// A value and the way to write it. Writing waits until the request is made, when the envelope is known.
struct RequestBody: Sendable {
    enum Encoding: Sendable {
        case json
        case encodedJSON
        case form([String: RESTListStyle])
        case multipart([String: RESTListStyle])
        case raw
    }

    struct Content {
        let data: RESTBody
        let type: String
        /// Whether the type says more than a route's `Content-Type` header can: a boundary, or a file's own type.
        var overridesHeader: Bool = false
        /// Whether the body names the route's method, and must travel in a POST.
        var needsPost: Bool = false
    }

    let value: any RESTValue
    let encoding: Encoding

    func encoded(at path: JSONPath?, recipe: AnyRecipe?, write: RecordWrite, form: FormFields, method: RESTMethod)
        throws
        -> Content
    {
        func laid(collectsFiles: Bool) throws -> (json: JSONValue, files: [String: RESTFile])? {
            try (value as? any RESTModel).flatMap {
                try write.tree(of: $0, recipe: recipe, collectsFiles: collectsFiles)
            }
        }
        var form = form
        // Django reads an empty value as a list of one item, which only a patch must risk: leaving it out would change nothing.
        form.omitsEmptyLists = form.dialect == .django && !((value as? WireTree)?.isPatch ?? (value is any RESTPatch))
        switch encoding {
        case .json:
            let value = try laid(collectsFiles: false)?.json ?? value
            return Content(
                data: RESTBody(try WireCoding.encode(value, at: path, recipe: recipe)), type: "application/json")
        case .encodedJSON:
            let data = try rawContent().data.data ?? Data()
            let wrapped = try path.map { try WireCoding.encode(JSONValue(json: data), at: $0, recipe: nil) }
            return Content(data: RESTBody(wrapped ?? data), type: "application/json")
        case .form(let styles):
            try form.addFields(
                of: laid(collectsFiles: true) ?? WireCoding.tree(value, recipe: recipe), styles: styles, at: path)
            return Content(data: RESTBody(Data(form.urlEncoded.utf8)), type: "application/x-www-form-urlencoded")
        case .multipart(let styles):
            form.allowsFiles = true
            let isPosted = form.dialect == .php && method != .post
            if isPosted { try form.add("_method", method.rawValue, style: .repeat) }
            try form.addFields(
                of: laid(collectsFiles: true) ?? WireCoding.tree(value, recipe: recipe), styles: styles, at: path)
            let body = try MultipartBody(form.fields)
            return Content(data: body.spool.body, type: body.contentType, overridesHeader: true, needsPost: isPosted)
        case .raw:
            return try rawContent()
        }
    }

    private func rawContent() throws -> Content {
        if let file = value as? RESTFile {
            let type = file.contentType
            return Content(
                data: try file.content.refreshed(), type: type ?? "application/octet-stream",
                overridesHeader: type != nil)
        }
        if let data = value as? Data { return Content(data: RESTBody(data), type: "application/octet-stream") }
        guard let text = try value.jsonValue().scalarText else {
            throw ValueFault("a raw body must be a file, data or text, not \(type(of: value))")
        }
        return Content(data: RESTBody(Data(text.utf8)), type: "text/plain; charset=utf-8")
    }
}
