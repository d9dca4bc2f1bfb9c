import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Traffic as browsers and proxies save it, in the HTTP Archive format.
package struct HARFile: Sendable {
    package struct Entry: Sendable {
        /// Its place in the file, from 1.
        package let number: Int
        package let method: String
        /// The scheme, the host and any port that is not the scheme's own.
        package let origin: String
        /// Still escaped, and without the query.
        package let path: String
        package let status: Int
        package let contentType: String
        /// Nil if the tool has not kept it.
        package let body: [UInt8]?
    }

    package static let sizeLimit: Int = 256 << 20

    package let entries: [Entry]

    /// Nil if the JSON is something else. An entry whose URL has no host, such as a `data:` one, is left out.
    package init?(_ json: JSONValue) {
        guard let listed = json["log"]?["entries"]?.array, listed.allSatisfy({ $0["request"] != nil }) else {
            return nil
        }
        entries = listed.enumerated().compactMap { index, entry in
            guard let (origin, path) = entry["request"]?["url"]?.string.flatMap(Self.split) else { return nil }
            let content = entry["response"]?["content"]
            let text = content?["text"]?.string.flatMap { $0.isEmpty ? nil : $0 }
            let isEncoded = content?["encoding"]?.string?.lowercased() == "base64"
            let body =
                isEncoded
                ? text.flatMap { Data(base64Encoded: $0, options: .ignoreUnknownCharacters) }.map { Array($0) }
                : text.map { Array($0.utf8) }
            return Entry(
                number: index + 1, method: entry["request"]?["method"]?.string?.uppercased() ?? "GET", origin: origin,
                path: path,
                status: entry["response"]?["status"]?.int ?? 0,
                contentType: content?["mimeType"]?.string?.lowercased() ?? "", body: body)
        }
    }

    /// A file's bytes with U+FFFD for each half of a surrogate pair. Browsers write those into bodies that are not text.
    package static func mended(_ file: [UInt8]) -> [UInt8] {
        var (bytes, index) = (file, 0)
        func unit(at place: Int) -> Int {
            guard place + 6 <= bytes.count, bytes[place] == 0x5C, bytes[place + 1] == 0x75 else { return 0 }
            return Int(String(decoding: bytes[(place + 2)..<(place + 6)], as: UTF8.self), radix: 16) ?? 0
        }
        while let place = bytes[min(index, bytes.count)...].firstIndex(of: 0x5C) {
            let isPair = (0xD800..<0xDC00).contains(unit(at: place)) && (0xDC00..<0xE000).contains(unit(at: place + 6))
            if !isPair, (0xD800..<0xE000).contains(unit(at: place)) {
                bytes.replaceSubrange((place + 2)..<(place + 6), with: "fffd".utf8)
            }
            index = place + (isPair ? 12 : 2)
        }
        return bytes
    }

    /// The origin and the path of a URL, in the form that an entry has them.
    package static func split(_ url: String) -> (origin: String, path: String)? {
        guard let parts = URLComponents(string: String(url.prefix { $0 != "?" && $0 != "#" })),
            let scheme = parts.scheme?.lowercased(), let host = parts.host
        else { return nil }
        let port = parts.port.flatMap { $0 == (scheme == "https" ? 443 : 80) ? nil : ":\($0)" }
        return ("\(scheme)://\(host.lowercased())\(port ?? "")", parts.percentEncodedPath)
    }

    /// The origin that most of these entries have.
    package static func busiestOrigin(of entries: [Entry]) -> String? {
        Dictionary(grouping: entries, by: \.origin).max { ($0.value.count, $1.key) < ($1.value.count, $0.key) }?.key
    }
}
