import Foundation
import RestGenRuntime

/// Why the server itself refuses a request.
package struct HTTPFault: Error, Equatable {
    package let status: Int
    package let message: String

    package init(_ status: Int, _ message: String) { (self.status, self.message) = (status, message) }

    var response: RESTResponse {
        let body: JSONValue = ["error": .string(message)]
        return RESTResponse(
            status: status, headers: ["Content-Type": "application/json"], body: Data(body.description.utf8))
    }
}
