import Foundation
import RestGenWire

/// Bodies in a route's own format become JSON on their way in and back on their way out, so that controllers,
/// serializers and the backend know only JSON.
extension MockServer {
    /// The request with its body as JSON. Throws a 400 if its format cannot read it.
    func readingBody(of routed: RoutedRequest) throws -> RoutedRequest {
        guard !routed.request.body.isEmpty, let encoding = routed.route?.body?.encoding,
            ![.raw, .form, .multipart].contains(encoding), let format = format(of: routed)
        else { return routed }
        var request = routed.request
        do {
            request.body = try format.addressed(by: request.parameters).json(
                from: request.body, contentType: request.headers["Content-Type"], as: .request)
        } catch {
            throw routed.malformed(error)
        }
        request.headers["Content-Type"] = "application/json"
        return routed.replaced(by: request)
    }

    /// A JSON reply in the route's format. An error that the format cannot hold stays JSON.
    func writingBody(of response: RESTResponse, to routed: RoutedRequest) -> RESTResponse {
        guard let format = format(of: routed), !response.body.isEmpty,
            response.headers["Content-Type"]?.prefix(while: { $0 != ";" }) == "application/json"
        else { return response }
        var written = response
        let role = RESTBodyRole(status: response.status)
        do {
            written.body = try format.body(from: response.body, as: role)
            written.headers["Content-Type"] = format.mediaType(of: role)
            return written
        } catch {
            return response.isSuccess ? writingBody(of: routed.response(for: error), to: routed) : response
        }
    }

    /// Nil for JSON.
    private func format(of routed: RoutedRequest) -> (any RESTBodyFormat)? {
        guard let formats, let key = routed.formatKey else { return nil }
        let format = formats(key)
        return format is RESTJSONFormat ? nil : format
    }
}
