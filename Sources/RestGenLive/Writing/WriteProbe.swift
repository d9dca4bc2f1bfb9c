import Foundation
import RestGenRuntime

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Watches a call from next to the transport, where it can tell whether the write happened, whatever is then thrown.
final class WriteProbe: RESTPlugin {
    enum Outcome {
        case notStored, unknown
        case stored(RESTResponse)
    }

    private let latest: Locked<Outcome> = Locked(.notStored)

    var outcome: Outcome { latest.withLock { $0 } }

    func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
        // A write may read its record first, and again after a reply without a body.
        guard request.method != .get else { return try await next(request) }
        do {
            let response = try await next(request)
            // A server can fail after it has stored the record. A reply from after a redirect says nothing of the write.
            let isUnknown = response.status == 303 || response.status >= 500 || response.url != nil
            if response.isSuccess || isUnknown {
                latest.withLock { $0 = response.isSuccess ? .stored(response) : .unknown }
            }
            return response
        } catch {
            if !Self.sentNothing(error) { latest.withLock { $0 = .unknown } }
            throw error
        }
    }

    private static func sentNothing(_ error: any Error) -> Bool {
        guard let error = error as? RESTError else { return false }
        if error.kind == .invalidRequest || error.kind == .offline { return true }
        let beforeConnecting: [URLError.Code] = [
            .cannotFindHost, .cannotConnectToHost, .dnsLookupFailed, .secureConnectionFailed,
            .serverCertificateUntrusted, .serverCertificateHasBadDate, .serverCertificateHasUnknownRoot,
            .serverCertificateNotYetValid,
        ]
        return (error.cause as? URLError).map { beforeConnecting.contains($0.code) } ?? false
    }
}
