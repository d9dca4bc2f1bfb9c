extension RESTResponse {
    private static let reasonLimit: Int = 300

    /// Why the server says that it has refused: one line, without the secrets of the request.
    var reason: String? {
        let root = try? JSONValue(json: json)
        let keys = ["message", "error_description", "detail", "msg", "reason", "error", "title"]
        let stated = [root, root?["error"], root?["errors"]?[0]].lazy.compactMap { place in
            keys.lazy.compactMap { place?[$0]?.string }.first { !$0.isEmpty } ?? place?.string
        }.first
        let isText = root == nil && headers["Content-Type"]?.lowercased().hasPrefix("text/plain") == true
        guard let whole = stated ?? (isText ? text : nil) else { return nil }
        let start = String(whole.prefix(8 * Self.reasonLimit))
        let words = (refused.map { Redactor(request: $0, words: SecretNames.words).scrubbing(start) } ?? start)
            .split { $0.isWhitespace || $0.unicodeScalars.contains { $0.properties.generalCategory == .control } }
        let line = words.joined(separator: " ")
        return line.isEmpty ? nil : line.count > Self.reasonLimit ? line.prefix(Self.reasonLimit) + "…" : line
    }
}
