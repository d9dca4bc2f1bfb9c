/// How the items of a stream are set apart. The raw value is the usual media type.
package enum StreamFraming: String, CaseIterable, Sendable {
    case events = "text/event-stream"
    case lines = "application/x-ndjson"
    case sequence = "application/json-seq"

    private static let lineTypes: Set<String> = [
        "application/ndjson", "application/jsonl", "application/x-jsonl", "application/jsonlines",
        "application/x-jsonlines", "application/json-lines", "application/x-json-lines", "application/stream+json",
    ]

    /// Nil for a type that is not a stream's. Its parameters and its case do not count.
    package init?(mediaType: some StringProtocol) {
        let essence = Self.essence(of: mediaType)
        if let usual = Self(rawValue: essence) {
            self = usual
        } else if Self.lineTypes.contains(essence) {
            self = .lines
        } else if essence.hasSuffix("+json-seq") {
            self = .sequence
        } else {
            return nil
        }
    }

    /// The media types of streams that an `Accept` header lists, in its order.
    package static func mediaTypes(in accept: String) -> [String] {
        accept.split(separator: ",").map(essence).filter { Self(mediaType: $0) != nil }
    }

    private static func essence(of mediaType: some StringProtocol) -> String {
        mediaType.drop { $0 == " " }.prefix { $0 != ";" && $0 != " " }.lowercased()
    }
}
