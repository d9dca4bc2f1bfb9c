import Foundation

/// Who may talk to a listening mock. Any page that a developer has open can send requests to a local port.
package struct AccessPolicy: Sendable {

    private let origins: Set<WebOrigin>
    private let hosts: Set<String>
    private let takesAddresses: Bool

    /// - Parameter machineName: Asked for only when `host` is not loopback.
    package init(
        host: String, allowedOrigins: [String], machineName: () -> String = Self.machineName
    ) throws(MockError) {
        var origins: Set<WebOrigin> = []
        for text in allowedOrigins {
            guard let origin = WebOrigin(text) else { throw MockError(WebOrigin.complaint(about: text)) }
            origins.insert(origin)
        }
        let bound = WebAuthority(boundTo: host)
        var hosts = origins.map(\.authority.host) + [bound?.host].compactMap { $0 }
        takesAddresses = bound?.isLoopback != true
        if takesAddresses {
            let name = machineName().lowercased()
            let short = String(name.prefix { $0 != "." })
            hosts += [name, short, short + ".local"]
        }
        (self.origins, self.hosts) = (origins, Set(hosts))
    }

    /// Why the request is refused, or nil if it may pass.
    package func refusal(of request: MockRequest) -> String? {
        let headers = request.headers
        // Only HTTP/1.0 may leave the host out, and no browser does.
        let host = headers["Host"]
        if let host, !expects(host) {
            return "the mock does not answer to the host '\(host)'; use the URL that it listens on"
        }
        if let origin = headers["Origin"] {
            if allows(WebOrigin(origin), at: host) { return nil }
            return "the origin '\(origin)' is not allowed; name it with --cors, or in allowedOrigins"
        }
        // An image or a script is fetched with no Origin, and could use up a planned failure.
        guard let site = headers["Sec-Fetch-Site"], site == "cross-site" || site == "same-site",
            headers["Sec-Fetch-Dest"] != "document",
            !allows(headers["Referer"].flatMap(WebOrigin.init(ofURL:)), at: host)
        else { return nil }
        return "a page of another site cannot embed this; name its origin with --cors, or in allowedOrigins"
    }

    private func expects(_ host: String) -> Bool {
        guard let authority = WebAuthority(host) else { return false }
        return authority.isLoopback || hosts.contains(authority.host) || (takesAddresses && authority.isAddress)
    }

    private func allows(_ origin: WebOrigin?, at host: String?) -> Bool {
        guard let origin else { return false }
        return origin.isLoopback || origins.contains(origin) || origin == host.flatMap { WebOrigin("http://" + $0) }
    }

    /// `ProcessInfo.hostName` can wait seconds for DNS.
    package static func machineName() -> String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count)
        return String(decoding: name.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }
}
