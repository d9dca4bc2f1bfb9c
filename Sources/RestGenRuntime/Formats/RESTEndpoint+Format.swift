import Foundation

extension RESTEndpoint {
    /// Writes what would be a JSON body in this format, and reads replies and errors from it.
    public func format(_ format: any RESTBodyFormat) -> RESTEndpoint { with { $0.bodyFormat = format } }

    /// Puts the request's body in the route's format, if it is JSON.
    func format(bodyOf request: inout RESTRequest) throws {
        guard !(bodyFormat is RESTJSONFormat), let json = request.content?.bytes else { return }
        switch body?.encoding {
        case .json, .encodedJSON: break
        case .form, .multipart, .raw, nil: return
        }
        let format = bodyFormat.addressed(by: template.values)
        (request.body, request.unformattedBody) = (try format.body(from: json, as: .request), json)
        if headers["Content-Type"] == nil { request.headers["Content-Type"] = bodyFormat.mediaType(of: .request) }
    }

    /// Gives the reply the JSON that its body stands for. A success that was not asked for as JSON is left alone.
    func translate(_ response: inout RESTResponse, accept: String) {
        guard !(bodyFormat is RESTJSONFormat), accept == "application/json" || !response.isSuccess, !response.isEmpty
        else { return }
        let (body, type, role) = (
            response.body, response.headers["Content-Type"], RESTBodyRole(status: response.status)
        )
        response.translation = Result { try bodyFormat.json(from: body, contentType: type, as: role) }
    }
}
