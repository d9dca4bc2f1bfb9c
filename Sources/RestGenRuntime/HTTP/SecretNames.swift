/// Tells from its name whether a header, a parameter or a field is likely to hold a credential.
package enum SecretNames {
    package static let words: [String] = [
        "password", "passwd", "secret", "token", "apikey", "accesskey", "privatekey", "authorization", "cookie",
        "credential", "signature", "jwt",
    ]

    /// What says who is calling, in a header's name. In a body these words would mostly be harmless.
    private static let callerWords: [String] = ["key", "auth", "session", "user", "account", "tenant", "organization"]

    /// Letter case and punctuation do not count.
    package static func holds(_ name: String, anyOf words: [String] = words) -> Bool {
        let name = plain(name)
        return words.contains { name.contains($0) }
    }

    static func isCredential(header name: String) -> Bool {
        !["useragent", "idempotencykey"].contains { plain(name).hasSuffix($0) }
            && holds(name, anyOf: words + callerWords)
    }

    static func plain(_ name: String) -> String { name.lowercased().filter { $0.isLetter || $0.isNumber } }
}
