import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension RESTError {
    static func tooLarge(_ limit: Int) -> RESTError {
        RESTError(.transport, "the reply is larger than the client's maximumReplySize of \(limit) bytes")
    }

    static func fileTooLarge(_ limit: Int64) -> RESTError {
        RESTError(.transport, "the file is larger than the client's maximumFileSize of \(limit) bytes")
    }

    /// Classifies what a transport threw.
    init(transport error: any Error, in request: RESTRequest) {
        guard let failure = error as? URLError else {
            self.init(.transport, "the transport failed with \(type(of: error))", request: request, cause: error)
            return
        }
        var (kind, message): (Kind, String) = (.transport, failure.localizedDescription)
        switch failure.code {
        case .notConnectedToInternet, .dataNotAllowed, .internationalRoamingOff, .callIsActive: kind = .offline
        case .timedOut: kind = .timedOut
        case .appTransportSecurityRequiresSecureConnection:
            kind = .invalidRequest
            message = "App Transport Security refuses http; use https, or set NSAppTransportSecurity in Info.plist"
        default: break
        }
        // The original's userInfo holds the whole URL, and with it any key in the query.
        let cause = URLError(failure.code, userInfo: [NSLocalizedDescriptionKey: failure.localizedDescription])
        self.init(kind, message, request: request, cause: cause)
    }
}
