import Foundation

/// Why a listener could not start.
package struct HTTPListenerError: LocalizedError, CustomStringConvertible {
    package let host: String
    package let port: Int
    package let reason: String

    package var description: String { "cannot listen on \(host), port \(port): \(reason)" }
    package var errorDescription: String? { description }
}
