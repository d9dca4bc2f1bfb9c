import Foundation

/// Why a listener could not start.
package struct HTTPListenerError: LocalizedError, CustomStringConvertible {
    package let description: String

    package var errorDescription: String? { description }
}
