/// A host and a port, as `Host` and `Origin` spell them.
struct WebAuthority: Hashable, Sendable {
    /// In lower case, without a last dot. An IPv6 address keeps its brackets.
    let host: String
    var port: UInt16?

    init?(_ text: String) {
        var bytes = Array(text.utf8)[...]
        if let colon = bytes.lastIndex(of: UInt8(ascii: ":")), bytes.last != UInt8(ascii: "]") {
            let digits = bytes[(colon + 1)...]
            guard digits.allSatisfy(Self.isDigit), let number = UInt16(String(decoding: digits, as: UTF8.self)) else {
                return nil
            }
            (bytes, port) = (bytes[..<colon], number)
        }
        if bytes.count > 2, bytes.first == UInt8(ascii: "["), bytes.last == UInt8(ascii: "]") {
            guard bytes.dropFirst().dropLast().allSatisfy("0123456789abcdefABCDEF:.".utf8.contains) else { return nil }
        } else {
            if bytes.last == UInt8(ascii: ".") { bytes.removeLast() }
            guard !bytes.isEmpty, bytes.allSatisfy(Self.isInName) else { return nil }
        }
        host = String(decoding: bytes, as: UTF8.self).lowercased()
    }

    /// Takes a host as a socket does, where an IPv6 address needs no brackets.
    init?(boundTo host: String) {
        self.init(host.contains(":") && !host.hasPrefix("[") ? "[\(host)]" : host)
    }

    var isLoopback: Bool {
        host == "127.0.0.1" || host == "localhost" || host == "[::1]" || host.hasSuffix(".localhost")
            || (host.hasPrefix("127.") && isAddress)
    }

    /// Whether the host is an IP address, which no DNS record can point elsewhere.
    var isAddress: Bool {
        let parts = host.split(separator: ".", omittingEmptySubsequences: false)
        return host.hasPrefix("[") || (parts.count == 4 && parts.allSatisfy { UInt8($0) != nil })
    }

    private static func isDigit(_ byte: UInt8) -> Bool { byte >= 0x30 && byte <= 0x39 }

    private static func isInName(_ byte: UInt8) -> Bool {
        isDigit(byte) || (byte | 0x20 >= 0x61 && byte | 0x20 <= 0x7A) || "-._".utf8.contains(byte)
    }
}
