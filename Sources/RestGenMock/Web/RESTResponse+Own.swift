import Foundation
import RestGenHTTPServer

/// Replies that are the mock's own, so do not take the API's shapes.
extension RESTResponse {
    static func own(_ fault: HTTPFault) -> RESTResponse { own(["error": .string(fault.message)], status: fault.status) }

    static func own(_ json: JSONValue, status: Int = 200) -> RESTResponse {
        own(json.description, type: "application/json", status: status)
    }

    static func own(_ text: String, type: String, status: Int = 200) -> RESTResponse {
        let policy =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
        let headers: RESTHeaders = [
            "Content-Type": type + "; charset=utf-8", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": policy,
        ]
        return RESTResponse(status: status, headers: headers, body: Data(text.utf8))
    }
}
