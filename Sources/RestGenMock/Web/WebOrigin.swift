/// A scheme, a host and a port, in the form in which a browser compares them.
package struct WebOrigin: Hashable, Sendable {
    let scheme: String
    let authority: WebAuthority

    /// Takes `scheme://host[:port]`, with at most a slash after it.
    package init?(_ text: String) {
        let parts = text.lowercased().split(separator: "/", omittingEmptySubsequences: false)
        guard parts.count == 3 || (parts.count == 4 && parts[3].isEmpty), parts[0].hasSuffix(":"), parts[1].isEmpty,
            var authority = WebAuthority(String(parts[2]))
        else { return nil }
        scheme = String(parts[0].dropLast())
        guard !scheme.isEmpty, scheme.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0)) })
        else { return nil }
        if authority.port == ["http": 80, "https": 443][scheme] { authority.port = nil }
        self.authority = authority
    }

    /// The origin of a whole URL.
    init?(ofURL text: String) {
        self.init(text.split(separator: "/", omittingEmptySubsequences: false).prefix(3).joined(separator: "/"))
    }

    var isLoopback: Bool { (scheme == "http" || scheme == "https") && authority.isLoopback }

    /// Why `text` was not taken.
    package static func complaint(about text: String) -> String {
        "'\(text)' is not an origin; write a scheme, a host and perhaps a port, such as https://app.example.com"
    }
}
