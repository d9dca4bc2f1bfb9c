import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension RESTError {
    /// Classifies what a transport threw.
    init(transport error: any Error, in request: RESTRequest) {
        guard let failure = error as? URLError else {
            self.init(.transport, "the transport failed with \(type(of: error))", request: request, cause: error)
            return
        }
        let kind: Kind
        switch failure.code {
        case .notConnectedToInternet, .dataNotAllowed, .internationalRoamingOff: kind = .offline
        case .timedOut: kind = .timedOut
        default: kind = .transport
        }
        // The original's userInfo holds the whole URL, and with it any key in the query.
        let cause = URLError(failure.code, userInfo: [NSLocalizedDescriptionKey: failure.localizedDescription])
        self.init(kind, failure.localizedDescription, request: request, cause: cause)
    }
}
